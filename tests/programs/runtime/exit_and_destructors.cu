// A process may exit with kernels in flight and launch from static destructors. What they print
// is not lost. Each case runs in a child, which is forked before the device is opened.
#include "../expect.h"

#include <string>
#include <sys/wait.h>
#include <unistd.h>

__global__ void greet() { printf("kernel\n"); }

__global__ void farewell() { printf("destructor\n"); }

__device__ volatile int never;

__global__ void endless() {
  while (never == 0) {
  }
}

struct LaunchesLate {
  bool armed = false;
  ~LaunchesLate() {
    if (armed)
      farewell<<<1, 1>>>();
  }
} late;

/// What the child printed, if it exited normally.
std::string outputOf(void (*body)()) {
  int ends[2];
  if (pipe(ends) != 0)
    return "no pipe";
  const pid_t child = fork();
  if (child == 0) {
    dup2(ends[1], STDOUT_FILENO);
    body();
    exit(0);
  }
  close(ends[1]);
  std::string output;
  for (char letter; read(ends[0], &letter, 1) == 1;)
    output += letter;
  int status = -1;
  waitpid(child, &status, 0);
  return status == 0 ? output : "failed";
}

int main() {
  const std::string unwaited = outputOf([] {
    late.armed = !isOnGpu(); // Its driver has shut down by then.
    greet<<<1, 1>>>();
    printf("host\n");
  });
  const std::string abandoned = outputOf([] {
    greet<<<1, 1>>>();
    endless<<<4, 32>>>();
  });
  EXPECT(unwaited == (isOnGpu() ? "host\nkernel\n" : "host\nkernel\ndestructor\n"));
  EXPECT(abandoned == "kernel\n");
  return verdict();
}
