// A kernel has printf alone.
#include <mncl/device/mncore2.h>
