// Declares one API's calls; see types.inc. __OWN_CALLS names the table of those that it alone has.

#ifdef __cplusplus
#define __DEFAULT(value) = value
extern "C" {
#else
#define __DEFAULT(value)
#endif

// A unit that asks for per-thread default streams binds to a second set of symbols.
#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM) || defined(HIP_API_PER_THREAD_DEFAULT_STREAM)
#define __SYMBOL(name) __asm__(name "_ptsz")
#else
#define __SYMBOL(name)
#endif

#define __CALL(name, parameters, arguments)                                                        \
  __API(Error_t) __PICK(cuda##name, hip##name) parameters __SYMBOL(__PICK("cuda", "hip") #name);
#include "calls.def"
#include __OWN_CALLS

__API(Error_t) __API(GetLastError)(void);
__API(Error_t) __API(PeekAtLastError)(void);
const char *__API(GetErrorName)(__API(Error_t) error);
const char *__API(GetErrorString)(__API(Error_t) error);

#if __PICK(1, 0)
// The compiler calls this for `<<<...>>>`.
unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t sharedMem __DEFAULT(0),
                                     struct CUstream_st *stream __DEFAULT(0))
    __SYMBOL("__cudaPushCallConfiguration");
#endif

#ifdef __cplusplus
}
#endif

#undef __CALL
#undef __SYMBOL
#undef __DEFAULT
