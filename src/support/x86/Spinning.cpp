#include "support/Spinning.h"

#include <xmmintrin.h>

namespace crosslane {

void relaxCore() { _mm_pause(); }

} // namespace crosslane
