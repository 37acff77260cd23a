#include "Debugger.h"

namespace crosslane::cli {
namespace {

TEST_F(Debugger, StopsInAChosenRiscOfATensixAndAtItsDeadlock) {
  write("host.cpp", R"(#include <tt-metalium/host_api.hpp>
    using namespace tt::tt_metal;
    int main() {
      IDevice *device = CreateDevice(0);
      Program program;
      const CoreRange cores({0, 0}, {2, 0});
      CreateSemaphore(program, cores, 5);
      CreateKernel(program, "kernel.cpp", cores, DataMovementConfig{});
      EnqueueProgram(device->command_queue(), program, true);
    })");
  write("kernel.cpp", R"(void kernel_main() {
      uint32_t address = get_semaphore(0);
      uint32_t wanted = 5;
      noc_semaphore_wait((volatile uint32_t *)address, wanted);
    })");
  EXPECT_TRUE(shows(
      session("host.cpp", {"break kernel.cpp:4 if $tt_x() == 1", "run", "print *$tt_l1(address)",
                           "print $tt_risc()", "set var wanted = 6", "continue", "print wanted"}),
      {"[In BRISC of core (1,0) on device 0]", "$1 = 5", "$2 = \"BRISC\"",
       "waits for semaphore 0 to be 6: it is 5", "[In BRISC of core (1,0)", "noc_semaphore_wait(",
       "$3 = 6"}));
}

} // namespace
} // namespace crosslane::cli
