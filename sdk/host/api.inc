// All that the two APIs have in common. The includer defines __API, __PICK, __HIP_ONLY and
// __OWN_CALLS, and has declared its error type and whatever else its own calls need.

#include "types.inc"

#include "properties.inc"

#include "declarations.inc"

#include "unsupported.inc"

#ifdef __cplusplus
// The header may have been included from inside `extern "C"`.
extern "C++" {
#include "overloads.inc"
#include "texture_overloads.inc"
}
#endif

#undef __API
#undef __PICK
#undef __HIP_ONLY
#undef __OWN_CALLS
