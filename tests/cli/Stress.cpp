// What happens to a program on a busy or unkind machine.
#include "workspace/Workspace.h"

namespace crosslane::cli {
namespace {

class Stress : public Workspace {
protected:
  Stress() {
    write("sum.cu", R"(
      __managed__ int total;
      __global__ void add() { atomicAdd(&total, threadIdx.x); }
      int main() { add<<<2, 64>>>(); cudaDeviceSynchronize(); printf("%d ", total); })");
  }
};

TEST_F(Stress, EightProcessesShareAColdCache) {
  EXPECT_EQ(output("for n in 1 2 3 4 5 6 7 8; do crosslane run sum.cu >$n.out & done; wait\n"
                   "cat ?.out; crosslane run sum.cu"),
            "4032 4032 4032 4032 4032 4032 4032 4032 4032 ");
}

// The limit on a file's size kills the process in the middle of each entry in turn.
TEST_F(Stress, AKillDuringAWriteLeavesTheCacheUsable) {
  EXPECT_EQ(output("crosslane build sum.cu -o sum; rm -rf \"$CROSSLANE_CACHE_DIR\"\n"
                   "for blocks in 1 2 4; do (ulimit -f $blocks; ./sum >/dev/null) || true; done\n"
                   "(ulimit -f 4; crosslane run sum.cu >/dev/null) || true\n"
                   "./sum; crosslane run sum.cu"),
            "4032 4032 ");
}

TEST_F(Stress, AFullCacheOnlyCostsTime) {
  if (shell("unshare -rm mount -t tmpfs none .").status != 0)
    GTEST_SKIP() << "this user cannot mount a small file system";
  EXPECT_EQ(output(R"(mkdir small; unshare -rm sh -ec 'mount -t tmpfs -o size=8k,mode=700 none small
    export CROSSLANE_CACHE_DIR="$PWD/small"; crosslane run sum.cu; crosslane run sum.cu')"),
            "4032 4032 ");
}

// The header is a pipe, so the compile lasts until the line has been seen.
TEST_F(Stress, ALongCompileShowsItselfOnlyOnATerminal) {
  write("slow.c", programPrinting("7", "#include \"slow.h\""));
  const std::string seen = output(R"(mkfifo slow.h; touch seen
    (until grep -q compiling seen; do sleep 0.1; done; exec 3>slow.h; rm slow.h; touch slow.h) &
    timeout 60 script -qfc 'exec nvcc -c slow.c' /dev/null >seen; cat seen)");
  EXPECT_THAT(seen, HasSubstr("\rcrosslane: compiling, 0 of 1 files done, 2 s"));
  EXPECT_THAT(seen, testing::EndsWith("\r\033[K"));
}

TEST_F(Stress, CtrlCEndsAnEndlessKernel) {
  write("endless.cu", R"(#include <csignal>
    #include <unistd.h>
    __global__ void spin(volatile int *count) { for (;;) *count = *count | 1; }
    int main() {
      volatile int *count;
      cudaMallocManaged((int **)&count, sizeof *count);
      *count = 0;
      spin<<<4, 32>>>(count);
      while (*count == 0) {}
      kill(getpid(), SIGINT);
      return cudaDeviceSynchronize();
    })");
  EXPECT_EQ(output("env --default-signal=INT crosslane run endless.cu || echo $?"), "130\n");
}

// The parent's other threads hold the runtime's locks at some of the forks.
TEST_F(Stress, ForksAmidLaunchesHarmNeitherSide) {
  write("forks.cu", R"(#include <atomic>
    #include <sys/wait.h>
    #include <thread>
    #include <unistd.h>
    #include <vector>
    __managed__ int total;
    __global__ void step() { atomicAdd(&total, 1); }
    std::atomic<int> launches, isOver;
    void launch() {
      void *memory;
      cudaStream_t stream;
      cudaStreamCreate(&stream);
      cudaMalloc(&memory, 64);
      step<<<1, 1, 0, stream>>>();
      cudaStreamSynchronize(stream);
      cudaFree(memory);
      cudaStreamDestroy(stream);
      ++launches;
    }
    int main() {
      launch();
      std::vector<std::thread> threads;
      for (int thread = 0; thread < 4; ++thread)
        threads.emplace_back([] { while (!isOver) launch(); });
      int refused = 0;
      for (int child = 0; child < 200; ++child) {
        if (fork() == 0) {
          alarm(20);
          launch();
          exit(cudaGetLastError() == cudaErrorInitializationError ? 7 : 0);
        }
        int status;
        wait(&status);
        refused += WIFEXITED(status) && WEXITSTATUS(status) == 7;
        if (WIFSIGNALED(status))
          break;
      }
      isOver = 1;
      for (std::thread &thread : threads)
        thread.join();
      printf("%d %d", refused, total - launches);
    })");
  EXPECT_EQ(output("crosslane run forks.cu 2>/dev/null"), "200 0");
}

TEST_F(Stress, TooLittleAddressSpaceForFibersIsAnError) {
  write("wide.cu", R"(#include <sys/resource.h>
    __global__ void meet() { __syncthreads(); }
    int main() {
      meet<<<1, 1>>>();
      cudaDeviceSynchronize();
      unsigned long pages;
      fscanf(fopen("/proc/self/statm", "r"), "%lu", &pages);
      const rlimit limit{pages * 4096 + (300 << 20), RLIM_INFINITY};
      setrlimit(RLIMIT_AS, &limit);
      meet<<<1, 1024>>>();
      printf("%s", cudaGetErrorName(cudaDeviceSynchronize()));
    })");
  const Outcome run = shell("crosslane run --device reference wide.cu");
  EXPECT_EQ(run.out, "cudaErrorMemoryAllocation");
  EXPECT_THAT(run.err, HasSubstr("out of address space for the threads' stacks"));
}

TEST_F(Stress, SixteenThreadsLaunchAMillionTimesInFlatMemory) {
  write("many.cu", R"(#include <sys/resource.h>
    #include <thread>
    #include <vector>
    __managed__ int total;
    __global__ void step() { atomicAdd(&total, 1); }
    long peakAfter(int bursts) {
      std::vector<std::thread> threads;
      for (int thread = 0; thread < 16; ++thread)
        threads.emplace_back([=] {
          for (int burst = 0; burst < bursts; ++burst) {
            cudaStream_t stream;
            cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
            for (int launch = 0; launch < 125; ++launch)
              step<<<1, 1, 0, stream>>>();
            cudaStreamSynchronize(stream);
            cudaStreamDestroy(stream);
          }
        });
      for (std::thread &thread : threads)
        thread.join();
      rusage usage;
      getrusage(RUSAGE_SELF, &usage);
      return usage.ru_maxrss << 10;
    }
    int main() {
      const long early = peakAfter(50), late = peakAfter(450);
      printf("%d %s", total, late - early < 16 * 900000 ? "flat" : "growing");
    })");
  EXPECT_EQ(output("crosslane run many.cu"), "1000000 flat");
}

} // namespace
} // namespace crosslane::cli
