// CUDA's runtime API, without the macros by which programs tell that they are built for CUDA.
#pragma once

#include "cuda_attributes.h"
#include "texels.h"
#include "unsupported.h"

#include <limits.h>
#include <stddef.h>
#include <stdlib.h>
#include <vector_types.h>

typedef enum cudaError {
#define __ERROR(value, cudaName, hipName, text) cuda##cudaName = value,
#define __CUDA_ERROR(value, name, text) cuda##name = value,
#define __HIP_ERROR(value, name, text)
#include "errors.def"
} cudaError_t;

#define __API(name) cuda##name
#define __PICK(forCuda, forHip) forCuda
#define __HIP_ONLY(...)
#define __OWN_CALLS "cuda_calls.def"
#include "api.inc"

#ifdef __cplusplus
// The forms of CUDA 11, and of CUDA 13, whose edges may have data. Only null data can be given.
extern "C++" {
struct cudaGraphEdgeData;

static inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t *exec, cudaGraph_t graph,
                                               cudaGraphNode_t *errorNode, char *log,
                                               size_t logBytes) {
  if (errorNode)
    *errorNode = 0;
  if (log && logBytes)
    *log = 0;
  return ::cudaGraphInstantiate(exec, graph, 0);
}

static inline cudaError_t cudaGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph,
                                              cudaGraphNode_t *errorNode,
                                              cudaGraphExecUpdateResult *result) {
  cudaGraphExecUpdateResultInfo info = {cudaGraphExecUpdateError, 0, 0};
  const cudaError_t status = ::cudaGraphExecUpdate(exec, graph, &info);
  if (errorNode)
    *errorNode = info.errorNode;
  if (result)
    *result = info.result;
  return status;
}

static inline cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                                   const cudaGraphNode_t *to,
                                                   const cudaGraphEdgeData *, size_t count) {
  return ::cudaGraphAddDependencies(graph, from, to, count);
}
}
#endif

// A flag, but programs pass it as the null stream too.
#define cudaStreamDefault 0
#define cudaStreamLegacy ((cudaStream_t)1)
#define cudaStreamPerThread ((cudaStream_t)2)
#define CUDART_CB
