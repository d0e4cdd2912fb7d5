#include "stores/store_kinds.h"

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

std::vector<StoreInfo> Stores() {
  std::vector<StoreInfo> stores;
  for (const internal::StoreKind* kind : kStoreKinds) {
    stores.push_back({kind->store, kind->name, kind->open_for_paths != nullptr});
  }
  return stores;
}

}  // namespace fanout
