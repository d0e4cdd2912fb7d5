#include "process.h"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>

#include "fanout/internal/files.h"
#include "fanout/internal/watch.h"
#include "harness.h"

namespace fanout::bench {

std::string Sibling(const std::string& name) {
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename(name).string();
}

Finished RunProcess(std::vector<std::string> words, const std::string& input) {
  // Files in memory, so that the child never waits for this process.
  const internal::Descriptor in(memfd_create("input", MFD_CLOEXEC));
  const internal::Descriptor out(memfd_create("output", MFD_CLOEXEC));
  internal::WriteAll(in.number(), input, "the input");
  lseek(in.number(), 0, SEEK_SET);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, in.number(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, out.number(), STDOUT_FILENO);
  std::vector<char*> arguments(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();

  const internal::Stopwatch stopwatch;
  pid_t child = 0;
  int status = -1;
  if (posix_spawn(&child, arguments.front(), &actions, nullptr, arguments.data(), environ) == 0) {
    waitpid(child, &status, 0);
  }
  const double seconds = stopwatch.Elapsed().count();
  posix_spawn_file_actions_destroy(&actions);
  Check(status == 0, "the exit code of " + words.front());
  lseek(out.number(), 0, SEEK_SET);
  return {internal::ReadUpTo(out.number(), size_t{1} << 30, "the output"), seconds};
}

}  // namespace fanout::bench
