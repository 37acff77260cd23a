// Heat spreads over a plate whose rows are dealt out to MPI's ranks. MPI gets device pointers.
//
//   mpirun -n 4 crosslane run --device cpu examples/halo.cu
#include <cstdio>
#include <mpi.h>
#include <vector>

constexpr int width = 256;
constexpr int rowsPerRank = 16;
constexpr int steps = 100;

// A row above the plate and one below it are the halo.
__global__ void spread(float *next, const float *now) {
  const int x = threadIdx.x, at = (blockIdx.x + 1) * width + x;
  const float left = now[x == 0 ? at : at - 1], right = now[x == width - 1 ? at : at + 1];
  next[at] = 0.25F * (left + right + now[at - width] + now[at + width]);
}

// Gives the rows from `firstRow` on after all steps. A neighbour may be MPI_PROC_NULL.
std::vector<float> simulate(int firstRow, int rows, int above, int below) {
  std::vector<float> plate((rows + 2) * width);
  for (int at = 0; at < rows * width; ++at)
    plate[width + at] = (firstRow * width + at) % 97;
  const size_t bytes = plate.size() * sizeof(float);
  float *now, *next;
  for (float **each : {&now, &next}) {
    cudaMalloc(each, bytes);
    cudaMemcpy(*each, plate.data(), bytes, cudaMemcpyHostToDevice);
  }
  for (int step = 0; step < steps; ++step) {
    MPI_Sendrecv(now + width, width, MPI_FLOAT, above, 0, now + (rows + 1) * width, width,
                 MPI_FLOAT, below, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Sendrecv(now + rows * width, width, MPI_FLOAT, below, 0, now, width, MPI_FLOAT, above, 0,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    spread<<<rows, width>>>(next, now);
    cudaDeviceSynchronize();
    std::swap(now, next);
  }
  plate.resize(rows * width);
  cudaMemcpy(plate.data(), now + width, plate.size() * sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(now);
  cudaFree(next);
  return plate;
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  int rank, ranks;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const std::vector<float> part =
      simulate(rank * rowsPerRank, rowsPerRank, rank == 0 ? MPI_PROC_NULL : rank - 1,
               rank == ranks - 1 ? MPI_PROC_NULL : rank + 1);
  std::vector<float> gathered(part.size() * ranks);
  MPI_Gather(part.data(), part.size(), MPI_FLOAT, gathered.data(), part.size(), MPI_FLOAT, 0,
             MPI_COMM_WORLD);
  int differing = 0;
  if (rank == 0) {
    const std::vector<float> whole = simulate(0, ranks * rowsPerRank, MPI_PROC_NULL, MPI_PROC_NULL);
    for (size_t at = 0; at < whole.size(); ++at)
      differing += whole[at] != gathered[at];
    std::printf("%d ranks: %d cells differ from one rank's result\n", ranks, differing);
  }
  MPI_Finalize();
  return differing != 0;
}
