#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stdio.h>

static const char *source = "kernel void produce(global int *data) { *data = 1; }";

int main(void) {
  cl_platform_id platform;
  cl_device_id device;
  clGetPlatformIDs(1, &platform, NULL);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  const cl_queue_properties anyOrder[] = {CL_QUEUE_PROPERTIES,
                                          CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0};
  cl_command_queue first = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
  cl_command_queue loose = clCreateCommandQueueWithProperties(context, device, anyOrder, NULL);
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  clBuildProgram(program, 0, NULL, "", NULL, NULL);
  cl_kernel produce = clCreateKernel(program, "produce", NULL);
  cl_mem data = clCreateBuffer(context, 0, sizeof(int), NULL, NULL);
  const size_t one = 1;
  int got[2] = {0};

  clEnqueueNDRangeKernel(first, produce, 1, NULL, &one, NULL, 0, NULL, NULL); // error: api-misuse
  clSetKernelArg(produce, 0, sizeof data, &data);
  clEnqueueNDRangeKernel(loose, produce, 1, NULL, &one, NULL, 0, NULL, NULL);
  clEnqueueReadBuffer(loose, data, CL_TRUE, 0, 4, got, 0, NULL, NULL); // error: race
  clFinish(loose);
  clEnqueueReadBuffer(first, data, CL_TRUE, 0, 8, got, 0, NULL, NULL); // error: out-of-bounds

  cl_event gate = clCreateUserEvent(context, NULL), produced;
  clEnqueueNDRangeKernel(first, produce, 1, NULL, &one, NULL, 1, &gate, &produced);
  clEnqueueReadBuffer(loose, data, CL_FALSE, 0, 4, got, 1, &produced, NULL);
  clEnqueueBarrierWithWaitList(loose, 0, NULL, NULL);
  clEnqueueNDRangeKernel(loose, produce, 1, NULL, &one, NULL, 0, NULL, NULL);
  clSetUserEventStatus(gate, CL_COMPLETE);
  clFinish(loose);
  clReleaseMemObject(data);

  volatile int *shared = clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER, 4, 0); // warning: leak
  clSetKernelArgSVMPointer(produce, 0, (void *)shared);
  clEnqueueNDRangeKernel(first, produce, 1, NULL, &one, NULL, 0, NULL, NULL);
  got[1] = *shared; // error: race
  clFinish(first);
  puts(got[0] == 1 && *shared == 1 ? "PASS" : "FAIL");
}
