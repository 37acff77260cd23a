#include "mncl/device/mncore2.h"

NO_MANGLING void answer(void) { printf("%d", 42); }
