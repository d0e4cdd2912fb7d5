#include "stores/store_kinds.h"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace fanout {
namespace {

constexpr std::array kStoreKinds{
#define FANOUT_STORE(kind) &internal::kind,
#include "stores/list.inc"
#undef FANOUT_STORE
};

}  // namespace

const internal::StoreKind& internal::KindOf(Store store) {
  for (const StoreKind* kind : kStoreKinds) {
    if (kind->store == store) return *kind;
  }
  throw std::invalid_argument("there is no such store");
}

Store internal::StoreNamed(std::string_view name) {
  const auto* const kind = std::ranges::find(kStoreKinds, name, &StoreKind::name);
  return kind != kStoreKinds.end() ? (*kind)->store : Store::kAuto;
}

std::vector<StoreInfo> Stores() {
  std::vector<StoreInfo> stores;
  for (const internal::StoreKind* kind : kStoreKinds) {
    stores.push_back({kind->store, kind->name, kind->open_for_paths != nullptr});
  }
  return stores;
}

}  // namespace fanout
