// Graphs, built by hand or captured, run their nodes in order each time that they are launched.
#include "api.h"

__global__ void append(unsigned *digits, unsigned digit) { *digits = *digits * 10 + digit; }

cudaGraphExec_t instantiate(cudaGraph_t graph) {
  cudaGraphExec_t executable = nullptr;
  EXPECT_OK(cudaGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
  return executable;
}

void builtByHand() {
  unsigned *digits = allocate<unsigned>(1), *copy, digit = 3;
  EXPECT_OK(cudaMallocHost(&copy, 4));
  cudaGraph_t graph;
  cudaGraphNode_t clear, kernel, fetch, host;
  EXPECT_OK(cudaGraphCreate(&graph, 0));
  // Added against the order in which they must run.
  const cudaHostNodeParams doubling = {[](void *value) { *static_cast<unsigned *>(value) *= 2; },
                                       copy};
  EXPECT_OK(cudaGraphAddHostNode(&host, graph, nullptr, 0, &doubling));
  void *arguments[] = {&digits, &digit};
  const cudaKernelNodeParams launch = {(void *)append, 1, 1, 0, arguments, nullptr};
  const cudaMemsetParams fill = {digits, 0, 2, 4, 1, 1};
  EXPECT_OK(cudaGraphAddMemsetNode(&clear, graph, nullptr, 0, &fill));
  EXPECT_OK(cudaGraphAddKernelNode(&kernel, graph, &clear, 1, &launch));
  EXPECT_OK(
      cudaGraphAddMemcpyNode1D(&fetch, graph, &kernel, 1, copy, digits, 4, cudaMemcpyDefault));
#if CUDART_VERSION >= 13000
  EXPECT_OK(cudaGraphAddDependencies(graph, &fetch, &host, nullptr, 1));
#else
  EXPECT_OK(cudaGraphAddDependencies(graph, &fetch, &host, 1));
#endif
  digit = 9;
  const cudaGraphExec_t executable = instantiate(graph);
  EXPECT_OK(cudaGraphLaunch(executable, nullptr));
  EXPECT_OK(cudaDeviceSynchronize());
  EXPECT_EQ(*copy, 46U);
  EXPECT_OK(cudaGraphExecKernelNodeSetParams(executable, kernel, &launch));
  EXPECT_OK(cudaGraphDestroy(graph));
  EXPECT_OK(cudaGraphLaunch(executable, nullptr));
  EXPECT_OK(cudaDeviceSynchronize());
  EXPECT_EQ(*copy, 58U);
  EXPECT_OK(cudaGraphExecDestroy(executable));
}

cudaGraph_t captureAcrossStreams(unsigned *digits, unsigned last) {
  cudaStream_t main, side;
  cudaEvent_t event;
  cudaStreamCreate(&main);
  cudaStreamCreate(&side);
  cudaEventCreate(&event);
  EXPECT_OK(cudaStreamBeginCapture(main, cudaStreamCaptureModeGlobal));
  append<<<1, 1, 0, main>>>(digits, 1);
  cudaEventRecord(event, main);
  cudaStreamWaitEvent(side, event);
  append<<<1, 1, 0, side>>>(digits, 2);
  cudaEventRecord(event, side);
  cudaStreamWaitEvent(main, event);
  unsigned *scratch;
  EXPECT_OK(cudaMallocAsync(&scratch, 4, main));
  EXPECT_OK(cudaMemcpyAsync(scratch, digits, 4, cudaMemcpyDeviceToDevice, main));
  append<<<1, 1, 0, main>>>(scratch, last);
  EXPECT_OK(cudaMemcpyAsync(digits, scratch, 4, cudaMemcpyDeviceToDevice, main));
  EXPECT_OK(cudaFreeAsync(scratch, main));
  cudaGraph_t graph = nullptr;
  EXPECT_OK(cudaStreamEndCapture(main, &graph));
  return graph;
}

void captured() {
  unsigned *digits = allocate<unsigned>(1);
  const cudaGraph_t graph = captureAcrossStreams(digits, 3);
  EXPECT_EQ(download(digits), 0U);
  size_t nodes = 0;
  EXPECT_OK(cudaGraphGetNodes(graph, nullptr, &nodes));
  EXPECT_EQ(nodes, 7U);
  const cudaGraphExec_t executable = instantiate(graph);
  EXPECT_OK(cudaGraphLaunch(executable, nullptr));
  EXPECT_OK(cudaGraphLaunch(executable, nullptr));
  EXPECT_EQ(download(digits), 123123U);
}

void aDisabledNodeStaysSoInACapture() {
  unsigned *digits = allocate<unsigned>(1);
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaGraph_t inner, outer;
  EXPECT_OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  append<<<1, 1, 0, stream>>>(digits, 1);
  append<<<1, 1, 0, stream>>>(digits, 2);
  EXPECT_OK(cudaStreamEndCapture(stream, &inner));
  cudaGraphNode_t first;
  size_t roots = 1;
  EXPECT_OK(cudaGraphGetRootNodes(inner, &first, &roots));
  const cudaGraphExec_t executable = instantiate(inner);
  EXPECT_OK(cudaGraphNodeSetEnabled(executable, first, 0));
  EXPECT_OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  EXPECT_OK(cudaGraphLaunch(executable, stream));
  EXPECT_OK(cudaStreamEndCapture(stream, &outer));
  EXPECT_OK(cudaGraphLaunch(instantiate(outer), nullptr));
  EXPECT_EQ(download(digits), 2U);
}

void spoiltByAWait() {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaGraph_t graph;
  EXPECT_OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  EXPECT_REFUSED(cudaErrorStreamCaptureUnsupported, cudaStreamSynchronize(stream));
  EXPECT_REFUSED(cudaErrorStreamCaptureInvalidated, cudaStreamEndCapture(stream, &graph));
  EXPECT_OK(cudaStreamSynchronize(stream));
}

int main() {
  builtByHand();
  captured();
#ifdef __CROSSLANE__
  aDisabledNodeStaysSoInACapture();
#endif
  spoiltByAWait();
  return verdict();
}
