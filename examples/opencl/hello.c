// A first OpenCL program: eight work-items say hello, and then add two arrays.
//
//   crosslane run examples/opencl/hello.c

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

// Kernels are built from text as the program runs. Each runs once for every work-item of a range.
static const char *source =
    "kernel void greet(void) {\n"
    "  printf(\"Hello from item %zu of group %zu\\n\", get_local_id(0), get_group_id(0));\n"
    "}\n"
    "kernel void add(global const int *a, global const int *b, global int *sum) {\n"
    "  const size_t i = get_global_id(0);\n"
    "  sum[i] = a[i] + b[i];\n"
    "}\n";

static void check(cl_int status, const char *step) {
  if (status != CL_SUCCESS) {
    fprintf(stderr, "%s failed with error %d\n", step, status);
    exit(1);
  }
}

static cl_program build(cl_context context, cl_device_id device) {
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  const cl_int status = clBuildProgram(program, 1, &device, "", NULL, NULL);
  char log[4096] = "";
  clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
  fputs(log, stderr);
  check(status, "building");
  return program;
}

static void greet(cl_command_queue queue, cl_program program) {
  cl_kernel kernel = clCreateKernel(program, "greet", NULL);
  const size_t items = 8, itemsInGroup = 4; // Groups may run in any order.
  check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &itemsInGroup, 0, NULL, NULL),
        "launching");
  check(clFinish(queue), "greeting"); // A launch returns at once. This waits for it.
  clReleaseKernel(kernel);
}

static void add(cl_context context, cl_command_queue queue, cl_program program) {
  enum { count = 1000, last = count - 1 };
  int arrays[3][count];
  for (int i = 0; i < count; ++i) {
    arrays[0][i] = i;
    arrays[1][i] = i * i;
  }

  // On the CPU, kernels work on these arrays themselves, with no copy.
  cl_kernel kernel = clCreateKernel(program, "add", NULL);
  cl_mem buffers[3];
  for (int i = 0; i < 3; ++i) {
    buffers[i] = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof arrays[i], arrays[i], NULL);
    check(clSetKernelArg(kernel, i, sizeof buffers[i], &buffers[i]), "setting an argument");
  }

  const size_t items = count; // Given no size for the groups, the platform chooses one.
  check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL), "launching");
  int sum = 0;
  check(clEnqueueReadBuffer(queue, buffers[2], CL_TRUE, last * sizeof sum, sizeof sum, &sum, 0,
                            NULL, NULL),
        "reading");
  printf("%d items added two arrays; the last found %d + %d = %d\n", count, arrays[0][last],
         arrays[1][last], sum);

  for (int i = 0; i < 3; ++i)
    clReleaseMemObject(buffers[i]);
  clReleaseKernel(kernel);
}

int main(void) {
  cl_platform_id platform;
  cl_device_id device;
  char name[256];
  check(clGetPlatformIDs(1, &platform, NULL), "finding a platform");
  check(clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, NULL), "naming it");
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_DEFAULT, 1, &device, NULL), "finding a device");
  printf("Platform: %s\n", name);

  cl_int status;
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status, "creating a context");
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, &status);
  check(status, "creating a queue");
  cl_program program = build(context, device);

  greet(queue, program);
  add(context, queue, program);

  clReleaseProgram(program);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
}
