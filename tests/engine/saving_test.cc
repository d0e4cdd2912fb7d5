// A count's saves, when they are cut short or slow.
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>

#include <gtest/gtest.h>

#include "fanout/count.h"
#include "support/helpers.h"
#include "support/toys.h"

namespace {

std::atomic<bool> disk_hangs = false;
std::atomic<bool> a_save_is_hanging = false;

}  // namespace

// NOLINTNEXTLINE(readability-*): it stands in for the C library's.
extern "C" int fsync(int descriptor) {
  if (disk_hangs) {
    a_save_is_hanging = true;
    fanout::toys::WaitUntil([] { return !disk_hangs; });
    a_save_is_hanging = false;
  }
  return static_cast<int>(syscall(SYS_fsync, descriptor));
}

namespace fanout {
namespace {

// Two saves of one count, with a place for its checkpoint and for that file's draft.
class Drafts : public testing::Test {
 protected:
  struct Save {
    std::string text;
    double fraction_done;
  };

  Save CountOn() const {
    const CountResult result = toys::CountSome(1000, {.threads = 1, .checkpoint = file_});
    return {test::Read(file_), result.fraction_done};
  }

  // How much is done when a count opens these files. An empty one is not there.
  double Resume(const std::string& file, const std::string& draft) const {
    std::filesystem::remove(file_);
    if (!file.empty()) test::Write(file_, file);
    test::Write(draft_, draft);
    const CountOptions options{.time_limit = Seconds(0), .checkpoint = file_};
    const double fraction_done = CountSolutions(toys::Strings(), options).fraction_done;
    EXPECT_FALSE(std::filesystem::exists(draft_));
    return fraction_done;
  }

  test::TempFolder folder_;
  std::filesystem::path file_ = folder_ / "c";
  std::filesystem::path draft_ = folder_ / "c.fanout-draft";
  Save early_ = CountOn();
  Save late_ = CountOn();
};

TEST_F(Drafts, TheLaterOfTwoWholeSavesIsKept) {
  ASSERT_GT(late_.fraction_done, early_.fraction_done);
  EXPECT_EQ(Resume("", late_.text), late_.fraction_done);
  EXPECT_EQ(Resume(early_.text, late_.text), late_.fraction_done);
  EXPECT_EQ(Resume(late_.text, early_.text), late_.fraction_done);
  EXPECT_EQ(CountSolutions(toys::Strings(), {.checkpoint = file_}).count, toys::Strings().Total());
}

TEST_F(Drafts, ATornOneIsIgnored) {
  const std::string torn = late_.text.substr(0, late_.text.size() - 3);
  EXPECT_EQ(Resume(early_.text, torn), early_.fraction_done);
  EXPECT_EQ(Resume("", torn), 0);
}

TEST_F(Drafts, AnotherCountsIsRefusedAndLeftAlone) {
  std::filesystem::rename(file_, draft_);
  EXPECT_TRUE(test::Throws<std::invalid_argument>(
      [&] { CountSolutions(toys::Strings{.question = "other"}, {.checkpoint = file_}); },
      {"c.fanout-draft", "another question"}));
  EXPECT_EQ(test::Read(draft_), late_.text);
}

TEST_F(Drafts, AMergeReadsOneWhoseFileIsGone) {
  CountSolutions(toys::Strings(), {.checkpoint = file_});
  std::filesystem::rename(file_, draft_);
  EXPECT_EQ(MergeCheckpoints({file_}).count, toys::Strings().Total());
}

// Progress comes from the thread that deals out a cluster's work.
TEST(Saving, DoesNotHoldUpTheThreadThatDealsWork) {
  const test::TempFolder folder;
  std::stop_source source;
  const auto hang_the_disk_for_a_report = [&](const CountProgress& /*progress*/) {
    if (a_save_is_hanging) source.request_stop();
    disk_hangs = !source.stop_requested();
  };
  const auto result = CountSolutions(toys::Strings{.depth = 17, .on_unit = toys::Nap},
                                     {.time_limit = Seconds(100),
                                      .stop = source.get_token(),
                                      .progress = hang_the_disk_for_a_report,
                                      .checkpoint = folder / "c"});
  EXPECT_EQ(result.outcome, Outcome::kCancelled);
}

}  // namespace
}  // namespace fanout
