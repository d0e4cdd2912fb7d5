#include "process.h"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>

#include "fanout/internal/system/files.h"
#include "fanout/machine.h"
#include "harness.h"

namespace fanout::bench {

Finished RunProcess(std::vector<std::string> words, const std::string& input) {
  // Files in memory, so that the child never waits for this process.
  const internal::File in(fdopen(memfd_create("input", MFD_CLOEXEC), "w+"));
  const internal::File out(fdopen(memfd_create("output", MFD_CLOEXEC), "w+"));
  Check(std::fwrite(input.data(), 1, input.size(), in.get()) == input.size(), "the input");
  std::fseek(in.get(), 0, SEEK_SET);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(in.get()), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(out.get()), STDOUT_FILENO);
  std::vector<char*> arguments(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();

  const Stopwatch stopwatch;
  pid_t child = 0;
  int status = -1;
  if (posix_spawn(&child, arguments.front(), &actions, nullptr, arguments.data(), environ) == 0) {
    waitpid(child, &status, 0);
  }
  const double seconds = stopwatch.Elapsed().count();
  posix_spawn_file_actions_destroy(&actions);
  Check(status == 0, "the exit code of " + words.front());
  std::string output;
  std::getline(std::ifstream("/proc/self/fd/" + std::to_string(fileno(out.get()))), output, '\0');
  return {output, seconds};
}

}  // namespace fanout::bench
