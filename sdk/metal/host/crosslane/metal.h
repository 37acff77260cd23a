/* Metal compute as plain C. The C++ headers and the Swift module are both layers over it. Link with
 * -lcrosslane-metal.
 *
 * Every handle is a counted object. A function with New in its name returns a reference that the
 * caller releases, or null; other results live as long as the object that gave them. Options,
 * formats, modes and statuses have the numbers of Metal's enumerations.
 *
 * A call that breaks one of Metal's rules prints an error, or is a finding when the program is
 * checked. If it was encoding, its command buffer fails. A call on a null object gives zero. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct CmtlArgumentEncoder CmtlArgumentEncoder;
typedef struct CmtlBuffer CmtlBuffer;
typedef struct CmtlCommandBuffer CmtlCommandBuffer;
typedef struct CmtlDevice CmtlDevice;
/* Of compute commands or of blits. */
typedef struct CmtlEncoder CmtlEncoder;
typedef struct CmtlError CmtlError;
/* An event or a shared event. */
typedef struct CmtlEvent CmtlEvent;
typedef struct CmtlFence CmtlFence;
typedef struct CmtlFunction CmtlFunction;
typedef struct CmtlHeap CmtlHeap;
typedef struct CmtlLibrary CmtlLibrary;
typedef struct CmtlPipeline CmtlPipeline;
typedef struct CmtlQueue CmtlQueue;
typedef struct CmtlSampler CmtlSampler;
typedef struct CmtlTexture CmtlTexture;

/* A size, or an origin. */
typedef struct CmtlSize {
  size_t width, height, depth;
} CmtlSize;

typedef struct CmtlRegion {
  CmtlSize origin, size;
} CmtlRegion;

/* It is called exactly once, on any thread, so it may free its context. */
typedef void (*CmtlCallback)(void *context);

/* Objects of any type */

void cmtlRetain(void *object);
void cmtlRelease(void *object);
size_t cmtlRetainCount(const void *object);
/* Such as "MTLBuffer". */
const char *cmtlTypeName(const void *object);
/* Null if it has none. Valid until the label is set again. */
const char *cmtlLabel(const void *object);
void cmtlSetLabel(void *object, const char *label);

/* An object that holds a value of the caller's, and calls `destroy` on it at the last release.
 * `typeName` is not copied. */
void *cmtlNewBox(const char *typeName, void *contents, CmtlCallback destroy);
void *cmtlBoxContents(const void *box);

/* Says that the program asked for `feature`, which Crosslane does not have. */
void cmtlReportUnsupported(const char *feature);

/* Errors. Where a call takes `CmtlError **`, a failure stores a new error there unless that is
 * null; then the error is printed. */

/* "MTLLibraryErrorDomain" or "MTLCommandBufferErrorDomain". */
const char *cmtlErrorDomain(const CmtlError *error);
long cmtlErrorCode(const CmtlError *error);
const char *cmtlErrorMessage(const CmtlError *error);

/* The device */

typedef struct CmtlDeviceInfo {
  const char *name;
  CmtlSize maxThreadsPerThreadgroup;
  size_t maxThreadgroupMemoryLength;
  size_t maxBufferLength;
  size_t recommendedMaxWorkingSetSize;
  size_t currentAllocatedSize;
  /* Of the offset and the rows of a texture in a buffer. */
  size_t linearTextureAlignment;
  uint64_t registryID;
} CmtlDeviceInfo;

/* The only one, which is never destroyed. Null, with a message, if it cannot be opened. */
CmtlDevice *cmtlDevice(void);
CmtlDeviceInfo cmtlDeviceInfo(const CmtlDevice *device);
bool cmtlDeviceSupportsFamily(const CmtlDevice *device, long family);

/* Buffers and textures alike */

size_t cmtlResourceOptions(const void *resource);
size_t cmtlResourceAllocatedSize(const void *resource);
/* Null unless it was made from one. */
CmtlHeap *cmtlResourceHeap(const void *resource);
/* Gives its share of its heap back. */
void cmtlResourceMakeAliasable(void *resource);
bool cmtlResourceIsAliasable(const void *resource);

/* Buffers */

/* A copy of `bytes`, or zeros if that is null. */
CmtlBuffer *cmtlNewBuffer(CmtlDevice *device, const void *bytes, size_t length, size_t options);
/* `deallocator` may be null. It is not called if the result is null. */
CmtlBuffer *cmtlNewBufferNoCopy(CmtlDevice *device, void *bytes, size_t length, size_t options,
                                CmtlCallback deallocator, void *context);
/* Null for private storage. */
void *cmtlBufferContents(CmtlBuffer *buffer);
size_t cmtlBufferLength(const CmtlBuffer *buffer);
uint64_t cmtlBufferGpuAddress(const CmtlBuffer *buffer);
void cmtlBufferDidModifyRange(CmtlBuffer *buffer, size_t location, size_t length);

/* Textures and samplers */

typedef struct CmtlTextureDescriptor {
  size_t textureType, pixelFormat;
  size_t width, height, depth, arrayLength;
  /* Each must be 1. */
  size_t mipmapLevelCount, sampleCount;
  size_t resourceOptions, usage;
} CmtlTextureDescriptor;

CmtlTexture *cmtlNewTexture(CmtlDevice *device, const CmtlTextureDescriptor *descriptor);
CmtlTexture *cmtlNewTextureInBuffer(CmtlBuffer *buffer, const CmtlTextureDescriptor *descriptor,
                                    size_t offset, size_t bytesPerRow);
CmtlTexture *cmtlNewTextureView(CmtlTexture *texture, size_t pixelFormat, size_t textureType,
                                size_t firstSlice, size_t slices);
CmtlTextureDescriptor cmtlTextureDescriptor(const CmtlTexture *texture);
uint64_t cmtlTextureGpuResourceID(const CmtlTexture *texture);
void cmtlTextureReplaceRegion(CmtlTexture *texture, CmtlRegion region, size_t level, size_t slice,
                              const void *bytes, size_t bytesPerRow, size_t bytesPerImage);
void cmtlTextureGetBytes(CmtlTexture *texture, CmtlRegion region, size_t level, size_t slice,
                         void *bytes, size_t bytesPerRow, size_t bytesPerImage);

typedef struct CmtlSamplerDescriptor {
  size_t minFilter, magFilter;
  size_t sAddressMode, tAddressMode, rAddressMode;
  size_t borderColor, compareFunction;
  bool normalizedCoordinates;
} CmtlSamplerDescriptor;

CmtlSampler *cmtlNewSampler(CmtlDevice *device, const CmtlSamplerDescriptor *descriptor);
uint64_t cmtlSamplerGpuResourceID(const CmtlSampler *sampler);

/* Heaps */

typedef struct CmtlSizeAndAlign {
  size_t size, align;
} CmtlSizeAndAlign;

CmtlSizeAndAlign cmtlHeapBufferSizeAndAlign(const CmtlDevice *device, size_t length);
CmtlSizeAndAlign cmtlHeapTextureSizeAndAlign(const CmtlDevice *device,
                                             const CmtlTextureDescriptor *descriptor);
/* Only the automatic type, 0, is supported. */
CmtlHeap *cmtlNewHeap(CmtlDevice *device, size_t size, size_t options, long type);
size_t cmtlHeapSize(const CmtlHeap *heap);
size_t cmtlHeapUsedSize(const CmtlHeap *heap);
size_t cmtlHeapOptions(const CmtlHeap *heap);
/* These give null, in silence, when the heap is full. */
CmtlBuffer *cmtlNewBufferInHeap(CmtlHeap *heap, size_t length, size_t options);
CmtlTexture *cmtlNewTextureInHeap(CmtlHeap *heap, const CmtlTextureDescriptor *descriptor);

/* Libraries, functions and pipelines */

typedef struct CmtlCompileOptions {
  /* As MTLLanguageVersion, or 0 for the newest. */
  size_t languageVersion;
  bool fastMath;
  /* Each is NAME or NAME=VALUE. */
  const char *const *macros;
  size_t macroCount;
} CmtlCompileOptions;

CmtlLibrary *cmtlNewLibraryFromFile(CmtlDevice *device, const char *path, CmtlError **error);
CmtlLibrary *cmtlNewLibraryFromData(CmtlDevice *device, const void *bytes, size_t length,
                                    CmtlError **error);
/* `options` may be null. */
CmtlLibrary *cmtlNewLibraryFromSource(CmtlDevice *device, const char *source,
                                      const CmtlCompileOptions *options, CmtlError **error);
/* default.metallib, beside the executable or in the working directory. */
CmtlLibrary *cmtlNewDefaultLibrary(CmtlDevice *device, CmtlError **error);
size_t cmtlLibraryFunctionCount(const CmtlLibrary *library);
const char *cmtlLibraryFunctionName(const CmtlLibrary *library, size_t position);

typedef struct CmtlConstant {
  /* If it is null, the index says which constant is meant. */
  const char *name;
  size_t index;
  size_t dataType;
  /* cmtlDataTypeSize(dataType) bytes, which are copied. */
  const void *value;
} CmtlConstant;

/* 0 unless it is a scalar or a vector. */
size_t cmtlDataTypeSize(size_t dataType);
/* Of two values for one constant, the later counts. */
CmtlFunction *cmtlNewFunction(CmtlLibrary *library, const char *name, const CmtlConstant *constants,
                              size_t constantCount, CmtlError **error);
const char *cmtlFunctionName(const CmtlFunction *function);
/* The constants that its library declares. They have no `value`. */
size_t cmtlFunctionConstantCount(const CmtlFunction *function);
CmtlConstant cmtlFunctionConstant(const CmtlFunction *function, size_t position);

typedef struct CmtlPipelineInfo {
  size_t maxTotalThreadsPerThreadgroup;
  size_t threadExecutionWidth;
  size_t staticThreadgroupMemoryLength;
} CmtlPipelineInfo;

/* `maxThreads` lowers the limit on a threadgroup's size, unless it is 0. */
CmtlPipeline *cmtlNewPipeline(CmtlFunction *function, size_t maxThreads, CmtlError **error);
CmtlPipelineInfo cmtlPipelineInfo(const CmtlPipeline *pipeline);

/* Argument encoders */

typedef struct CmtlArgumentDescriptor {
  /* A length of 0 means that it is no array. */
  size_t index, dataType, arrayLength;
} CmtlArgumentDescriptor;

CmtlArgumentEncoder *cmtlNewArgumentEncoder(CmtlFunction *function, size_t bufferIndex);
CmtlArgumentEncoder *cmtlNewArgumentEncoderFromDescriptors(CmtlDevice *device,
                                                           const CmtlArgumentDescriptor *arguments,
                                                           size_t count);
CmtlSizeAndAlign cmtlArgumentsSizeAndAlign(const CmtlArgumentEncoder *encoder);
void cmtlArgumentsSetDestination(CmtlArgumentEncoder *encoder, CmtlBuffer *buffer, size_t offset);
void cmtlArgumentsSetBuffer(CmtlArgumentEncoder *encoder, CmtlBuffer *buffer, size_t offset,
                            size_t index);
void cmtlArgumentsSetTexture(CmtlArgumentEncoder *encoder, CmtlTexture *texture, size_t index);
void cmtlArgumentsSetSampler(CmtlArgumentEncoder *encoder, CmtlSampler *sampler, size_t index);
void *cmtlArgumentsConstantData(CmtlArgumentEncoder *encoder, size_t index);

/* Events and fences */

CmtlEvent *cmtlNewEvent(CmtlDevice *device);
uint64_t cmtlEventValue(CmtlEvent *event);
void cmtlEventSignal(CmtlEvent *event, uint64_t value);
/* False if the time ran out. */
bool cmtlEventWait(CmtlEvent *event, uint64_t value, uint64_t milliseconds);
/* The callback is never called if the event never reaches the value. */
void cmtlEventNotify(CmtlEvent *event, uint64_t value, CmtlCallback callback, void *context);
CmtlFence *cmtlNewFence(CmtlDevice *device);

/* Queues and command buffers */

CmtlQueue *cmtlNewQueue(CmtlDevice *device);
CmtlCommandBuffer *cmtlNewCommandBuffer(CmtlQueue *queue);
CmtlQueue *cmtlCommandBufferQueue(const CmtlCommandBuffer *commands);
void cmtlCommandBufferEnqueue(CmtlCommandBuffer *commands);
void cmtlCommandBufferCommit(CmtlCommandBuffer *commands);
void cmtlCommandBufferWaitUntilScheduled(CmtlCommandBuffer *commands);
/* Until its completed handlers have returned, too. */
void cmtlCommandBufferWaitUntilCompleted(CmtlCommandBuffer *commands);
/* A handler is never called if the command buffer is never committed. */
void cmtlCommandBufferAddScheduledHandler(CmtlCommandBuffer *commands, CmtlCallback handler,
                                          void *context);
void cmtlCommandBufferAddCompletedHandler(CmtlCommandBuffer *commands, CmtlCallback handler,
                                          void *context);
size_t cmtlCommandBufferStatus(CmtlCommandBuffer *commands);
/* Null unless the status is that of an error. */
CmtlError *cmtlCommandBufferError(CmtlCommandBuffer *commands);

/* In seconds of the monotonic clock. All are 0 until it has completed. */
typedef struct CmtlTimes {
  double kernelStart, kernelEnd, gpuStart, gpuEnd;
} CmtlTimes;

CmtlTimes cmtlCommandBufferTimes(CmtlCommandBuffer *commands);
void cmtlCommandBufferSignalEvent(CmtlCommandBuffer *commands, CmtlEvent *event, uint64_t value);
void cmtlCommandBufferWaitForEvent(CmtlCommandBuffer *commands, CmtlEvent *event, uint64_t value);

/* Encoders of either kind */

CmtlEncoder *cmtlNewComputeEncoder(CmtlCommandBuffer *commands, bool concurrent);
CmtlEncoder *cmtlNewBlitEncoder(CmtlCommandBuffer *commands);
void cmtlEncoderEnd(CmtlEncoder *encoder);
void cmtlEncoderUpdateFence(CmtlEncoder *encoder, CmtlFence *fence);
void cmtlEncoderWaitForFence(CmtlEncoder *encoder, CmtlFence *fence);
/* Keeps a buffer, a texture or a heap until the command buffer has completed. It serves for
 * useResource, useHeap and a blit's synchronizeResource. */
void cmtlEncoderUse(CmtlEncoder *encoder, void *resource);

/* Compute encoders. A null resource clears its slot. */

bool cmtlComputeIsConcurrent(const CmtlEncoder *encoder);
void cmtlComputeSetPipeline(CmtlEncoder *encoder, CmtlPipeline *pipeline);
void cmtlComputeSetBuffer(CmtlEncoder *encoder, CmtlBuffer *buffer, size_t offset, size_t index);
void cmtlComputeSetBufferOffset(CmtlEncoder *encoder, size_t offset, size_t index);
void cmtlComputeSetBytes(CmtlEncoder *encoder, const void *bytes, size_t length, size_t index);
void cmtlComputeSetThreadgroupMemoryLength(CmtlEncoder *encoder, size_t length, size_t index);
void cmtlComputeSetTexture(CmtlEncoder *encoder, CmtlTexture *texture, size_t index);
void cmtlComputeSetSampler(CmtlEncoder *encoder, CmtlSampler *sampler, size_t index);
void cmtlComputeDispatchThreadgroups(CmtlEncoder *encoder, CmtlSize threadgroups,
                                     CmtlSize threadsPerThreadgroup);
void cmtlComputeDispatchThreads(CmtlEncoder *encoder, CmtlSize threads,
                                CmtlSize threadsPerThreadgroup);
void cmtlComputeDispatchIndirect(CmtlEncoder *encoder, CmtlBuffer *buffer, size_t offset,
                                 CmtlSize threadsPerThreadgroup);
/* For a barrier of any scope, or on any resources. */
void cmtlComputeMemoryBarrier(CmtlEncoder *encoder);

/* Blit encoders */

/* Where the texels of a blit lie in a texture, and in a buffer. */
typedef struct CmtlTexturePlace {
  CmtlTexture *texture;
  size_t slice, level;
  CmtlSize origin;
} CmtlTexturePlace;

typedef struct CmtlBufferPlace {
  CmtlBuffer *buffer;
  size_t offset, bytesPerRow, bytesPerImage;
} CmtlBufferPlace;

void cmtlBlitFillBuffer(CmtlEncoder *encoder, CmtlBuffer *buffer, size_t location, size_t length,
                        uint8_t value);
void cmtlBlitCopyBuffer(CmtlEncoder *encoder, CmtlBuffer *from, size_t fromOffset, CmtlBuffer *to,
                        size_t toOffset, size_t length);
void cmtlBlitCopyTexture(CmtlEncoder *encoder, CmtlTexturePlace from, CmtlTexturePlace to,
                         CmtlSize size);
void cmtlBlitCopyBufferToTexture(CmtlEncoder *encoder, CmtlBufferPlace from, CmtlTexturePlace to,
                                 CmtlSize size);
void cmtlBlitCopyTextureToBuffer(CmtlEncoder *encoder, CmtlTexturePlace from, CmtlBufferPlace to,
                                 CmtlSize size);

#ifdef __cplusplus
}
#endif
