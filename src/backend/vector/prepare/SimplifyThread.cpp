#include "backend/cpu/LlvmPasses.h"
#include "backend/vector/prepare/Passes.h"

namespace crosslane {

void simplifyThread(Kernel &kernel) {
  // Jump threading removes the switches with which Clang leaves scopes. The second SROA takes
  // the arrays whose indices have become constants.
  runPasses(kernel,
            "function(sroa,lower-expect,simplifycfg,early-cse,instcombine<no-verify-fixpoint>,"
            "jump-threading,simplifycfg,sroa,early-cse<memssa>,instcombine<no-verify-fixpoint>,"
            "loop-mssa(licm),adce,simplifycfg)");
}

} // namespace crosslane
