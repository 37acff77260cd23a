#define CL_TARGET_OPENCL_VERSION 120
#include "names.h"

#include <CL/cl.h>

static const char *source =
    "#define KERNEL(name) kernel void name(global float *out, const global float *in)\n"
    "#define GLOBAL global\n"
    "#define SHARED local\n"
    "#define BARRIER barrier(CLK_LOCAL_MEM_FENCE)\n"
    "#define LOCAL_X get_local_id(0)\n"
    "#define LOCAL_Y get_local_id(1)\n"
    "#define GROUP_X get_group_id(0)\n"
    "#define GROUP_Y get_group_id(1)\n"
    "#define SIZE_X get_local_size(0)\n"
    "#include \"kernels.inc\"\n";

int main(void) {
  cl_platform_id platform;
  cl_device_id device;
  clGetPlatformIDs(1, &platform, NULL);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  cl_int status = clBuildProgram(program, 0, NULL, "-I .", NULL, NULL);
  cl_mem out = clCreateBuffer(context, 0, BUFFER_BYTES, NULL, NULL);
  cl_mem in = clCreateBuffer(context, 0, BUFFER_BYTES, NULL, NULL);
#define RUN(name, block, grid)                                                                     \
  {                                                                                                \
    cl_kernel kernel = clCreateKernel(program, #name, NULL);                                       \
    const size_t local[] = {block, HEIGHT_OF(block, block)};                                       \
    const size_t global[] = {grid * local[0], HEIGHT_OF(grid, block) * local[1]};                  \
    clSetKernelArg(kernel, 0, sizeof out, &out);                                                   \
    clSetKernelArg(kernel, 1, sizeof in, &in);                                                     \
    status |= clEnqueueNDRangeKernel(queue, kernel, 2, NULL, global, local, 0, NULL, NULL);        \
  }
  EACH_KERNEL(RUN)
  return (status | clFinish(queue)) != 0;
}
