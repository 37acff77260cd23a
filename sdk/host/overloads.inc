// The C++ overloads of both APIs; see types.inc. Each casts its arguments and makes the plain call.

#define __RESULT static inline __API(Error_t)
#define __ADDRESS(symbol) ((const void *)__builtin_addressof(symbol))

// Allocation

template <class T> __RESULT __API(Malloc)(T **devPtr, size_t size) {
  return ::__API(Malloc)((void **)devPtr, size);
}

template <class T>
__RESULT __API(MallocPitch)(T **devPtr, size_t *pitch, size_t width, size_t height) {
  return ::__API(MallocPitch)((void **)devPtr, pitch, width, height);
}

template <class T>
__RESULT __API(MallocManaged)(T **devPtr, size_t size, unsigned flags = __API(MemAttachGlobal)) {
  return ::__API(MallocManaged)((void **)devPtr, size, flags);
}

template <class T> __RESULT __API(HostAlloc)(T **ptr, size_t size, unsigned flags = 0) {
  return ::__API(HostAlloc)((void **)ptr, size, flags);
}

template <class T> __RESULT __API(MallocHost)(T **ptr, size_t size, unsigned flags = 0) {
  return ::__API(HostAlloc)((void **)ptr, size, flags);
}

template <class T> __RESULT __API(HostGetDevicePointer)(T **devPtr, void *ptr, unsigned flags) {
  return ::__API(HostGetDevicePointer)((void **)devPtr, ptr, flags);
}

template <class T> __RESULT __API(MallocAsync)(T **devPtr, size_t size, __API(Stream_t) stream) {
  return ::__API(MallocAsync)((void **)devPtr, size, stream);
}

template <class T>
__RESULT __API(MallocAsync)(T **devPtr, size_t size, __API(MemPool_t) pool,
                            __API(Stream_t) stream) {
  return ::__API(MallocFromPoolAsync)((void **)devPtr, size, pool, stream);
}

template <class T>
__RESULT __API(MallocFromPoolAsync)(T **devPtr, size_t size, __API(MemPool_t) pool,
                                    __API(Stream_t) stream) {
  return ::__API(MallocFromPoolAsync)((void **)devPtr, size, pool, stream);
}

// CUDA 13 gave these two the parameters of their _v2 forms.

__RESULT __API(MemPrefetchAsync)(const void *devPtr, size_t count, __API(MemLocation) location,
                                 unsigned flags, __API(Stream_t) stream = 0) {
  return ::__API(MemPrefetchAsync_v2)(devPtr, count, location, flags, stream);
}

__RESULT __API(MemAdvise)(const void *devPtr, size_t count, __API(MemoryAdvise) advice,
                          __API(MemLocation) location) {
  return ::__API(MemAdvise_v2)(devPtr, count, advice, location);
}

__RESULT __API(EventCreate)(__API(Event_t) *event, unsigned flags) {
  return ::__API(EventCreateWithFlags)(event, flags);
}

// Symbols

template <class T> __RESULT __API(GetSymbolAddress)(void **devPtr, const T &symbol) {
  return ::__API(GetSymbolAddress)(devPtr, __ADDRESS(symbol));
}

template <class T> __RESULT __API(GetSymbolSize)(size_t *size, const T &symbol) {
  return ::__API(GetSymbolSize)(size, __ADDRESS(symbol));
}

template <class T>
__RESULT __API(MemcpyToSymbol)(const T &symbol, const void *src, size_t count, size_t offset = 0,
                               __API(MemcpyKind) kind = __API(MemcpyHostToDevice)) {
  return ::__API(MemcpyToSymbol)(__ADDRESS(symbol), src, count, offset, kind);
}

template <class T>
__RESULT __API(MemcpyToSymbolAsync)(const T &symbol, const void *src, size_t count,
                                    size_t offset = 0,
                                    __API(MemcpyKind) kind = __API(MemcpyHostToDevice),
                                    __API(Stream_t) stream = 0) {
  return ::__API(MemcpyToSymbolAsync)(__ADDRESS(symbol), src, count, offset, kind, stream);
}

template <class T>
__RESULT __API(MemcpyFromSymbol)(void *dst, const T &symbol, size_t count, size_t offset = 0,
                                 __API(MemcpyKind) kind = __API(MemcpyDeviceToHost)) {
  return ::__API(MemcpyFromSymbol)(dst, __ADDRESS(symbol), count, offset, kind);
}

template <class T>
__RESULT __API(MemcpyFromSymbolAsync)(void *dst, const T &symbol, size_t count, size_t offset = 0,
                                      __API(MemcpyKind) kind = __API(MemcpyDeviceToHost),
                                      __API(Stream_t) stream = 0) {
  return ::__API(MemcpyFromSymbolAsync)(dst, __ADDRESS(symbol), count, offset, kind, stream);
}

// Kernels

template <class T>
__RESULT __API(LaunchKernel)(T *func, dim3 grid, dim3 block, void **args, size_t sharedMem = 0,
                             __API(Stream_t) stream = 0) {
  return ::__API(LaunchKernel)((const void *)func, grid, block, args, sharedMem, stream);
}

template <class T>
__RESULT __API(LaunchCooperativeKernel)(T *func, dim3 grid, dim3 block, void **args,
                                        size_t sharedMem = 0, __API(Stream_t) stream = 0) {
  return ::__API(LaunchCooperativeKernel)((const void *)func, grid, block, args, sharedMem, stream);
}

template <class... Parameters, class... Arguments>
__RESULT __API(LaunchKernelEx)(const __API(LaunchConfig_t) *config, void (*func)(Parameters...),
                               Arguments &&...arguments) {
  return [&](Parameters... converted) -> __API(Error_t) {
    void *args[] = {(void *)__builtin_addressof(converted)..., 0};
    return ::__API(LaunchKernelExC)(config, (const void *)func, args);
  }(static_cast<Arguments &&>(arguments)...);
}

template <class T> __RESULT __API(FuncGetAttributes)(__API(FuncAttributes) *attributes, T *func) {
  return ::__API(FuncGetAttributes)(attributes, (const void *)func);
}

template <class T> __RESULT __API(FuncGetName)(const char **name, T *func) {
  return ::__API(FuncGetName)(name, (const void *)func);
}

template <class T> __RESULT __API(FuncSetAttribute)(T *func, __API(FuncAttribute) attr, int value) {
  return ::__API(FuncSetAttribute)((const void *)func, attr, value);
}

template <class T>
__RESULT __API(FuncSetCacheConfig)(T *func, __PICK(cudaFuncCache, hipFuncCache_t) config) {
  return ::__API(FuncSetCacheConfig)((const void *)func, config);
}

template <class T> __RESULT __API(FuncSetSharedMemConfig)(T *func, __API(SharedMemConfig) config) {
  return ::__API(FuncSetSharedMemConfig)((const void *)func, config);
}

// Occupancy

template <class T>
__RESULT __API(OccupancyMaxActiveBlocksPerMultiprocessor)(int *numBlocks, T func, int blockSize,
                                                          size_t sharedMem) {
  return ::__API(OccupancyMaxActiveBlocksPerMultiprocessor)(numBlocks, (const void *)func,
                                                            blockSize, sharedMem);
}

template <class T>
__RESULT __API(OccupancyMaxActiveBlocksPerMultiprocessorWithFlags)(int *numBlocks, T func,
                                                                   int blockSize, size_t sharedMem,
                                                                   unsigned flags) {
  return ::__API(OccupancyMaxActiveBlocksPerMultiprocessorWithFlags)(numBlocks, (const void *)func,
                                                                     blockSize, sharedMem, flags);
}

template <class T>
__RESULT __API(OccupancyAvailableDynamicSMemPerBlock)(size_t *sharedMem, T func, int numBlocks,
                                                      int blockSize) {
  return ::__API(OccupancyAvailableDynamicSMemPerBlock)(sharedMem, (const void *)func, numBlocks,
                                                        blockSize);
}

template <class Sizer, class T>
__RESULT __API(OccupancyMaxPotentialBlockSizeVariableSMemWithFlags)(int *minGridSize,
                                                                    int *blockSize, T func,
                                                                    Sizer sharedMemFor,
                                                                    int blockSizeLimit = 0,
                                                                    unsigned flags = 0) {
  struct Thunk {
    static size_t call(int threads, void *sizer) { return (*(Sizer *)sizer)(threads); }
  };
  return ::__API(CrosslaneSuggestBlockSize)(minGridSize, blockSize, (const void *)func, Thunk::call,
                                            &sharedMemFor, blockSizeLimit, flags);
}

template <class Sizer, class T>
__RESULT __API(OccupancyMaxPotentialBlockSizeVariableSMem)(int *minGridSize, int *blockSize, T func,
                                                           Sizer sharedMemFor,
                                                           int blockSizeLimit = 0) {
  return ::__API(OccupancyMaxPotentialBlockSizeVariableSMemWithFlags)(minGridSize, blockSize, func,
                                                                      sharedMemFor, blockSizeLimit);
}

template <class T>
__RESULT __API(OccupancyMaxPotentialBlockSizeWithFlags)(int *minGridSize, int *blockSize, T func,
                                                        size_t sharedMem = 0,
                                                        int blockSizeLimit = 0,
                                                        unsigned flags = 0) {
  return ::__API(OccupancyMaxPotentialBlockSizeVariableSMemWithFlags)(
      minGridSize, blockSize, func, [sharedMem](int) { return sharedMem; }, blockSizeLimit, flags);
}

template <class T>
__RESULT __API(OccupancyMaxPotentialBlockSize)(int *minGridSize, int *blockSize, T func,
                                               size_t sharedMem = 0, int blockSizeLimit = 0) {
  return ::__API(OccupancyMaxPotentialBlockSizeWithFlags)(minGridSize, blockSize, func, sharedMem,
                                                          blockSizeLimit);
}

#undef __RESULT
#undef __ADDRESS
