// Its constants are a table, where those of other kernels are parameters.
#define __constant __constant__ const
#define KERNEL_FILE "../kernels/sha256.cl"
#include "respelt.cu"
