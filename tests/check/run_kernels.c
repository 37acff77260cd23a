// Runs every kernel of an OpenCL file, as two work-groups of 64. Each takes the first of these:
//
//   global int *data      128 elements, numbered
//   local int *scratch    64 elements
//   global int *unset     128 elements, never written
//   global int *part      elements 32 to 63 of `data`, as a read-only sub-buffer
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stdio.h>

enum { count = 128, group = 64, mostKernels = 64 };

static cl_int run(cl_context context, cl_command_queue queue, cl_kernel kernel) {
  int numbers[count];
  for (int i = 0; i < count; ++i)
    numbers[i] = i;
  const cl_buffer_region region = {32 * sizeof(int), 32 * sizeof(int)};
  cl_mem data = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof numbers, numbers, NULL);
  cl_mem unset = clCreateBuffer(context, 0, sizeof numbers, NULL, NULL);
  cl_mem part =
      clCreateSubBuffer(data, CL_MEM_READ_ONLY, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
  const cl_mem *buffers[] = {&data, NULL, &unset, &part};
  cl_uint arguments = 0;
  cl_int status = clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof arguments, &arguments, NULL);
  for (cl_uint i = 0; i < arguments; ++i)
    status |=
        clSetKernelArg(kernel, i, buffers[i] ? sizeof(cl_mem) : group * sizeof(int), buffers[i]);
  const size_t global = count, local = group;
  status |= clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL);
  return status | clFinish(queue) | clReleaseMemObject(part) | clReleaseMemObject(data) |
         clReleaseMemObject(unset);
}

int main(int argc, char **argv) {
  static char text[1 << 16];
  FILE *file = argc == 2 ? fopen(argv[1], "r") : NULL;
  if (!file || fread(text, 1, sizeof text - 1, file) == 0)
    return 2;
  cl_platform_id platform;
  cl_device_id device;
  clGetPlatformIDs(1, &platform, NULL);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
  const char *source = text;
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  cl_kernel kernels[mostKernels];
  cl_uint found = 0;
  cl_int status = clBuildProgram(program, 0, NULL, "-cl-std=CL3.0", NULL, NULL) |
                  clCreateKernelsInProgram(program, mostKernels, kernels, &found);
  for (cl_uint i = 0; i < found; ++i)
    status |= run(context, queue, kernels[i]);
  puts(status == CL_SUCCESS ? "PASS" : "FAIL");
  return status != CL_SUCCESS;
}
