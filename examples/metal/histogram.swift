// Draws the histogram of the sum of three dice.
//
//   crosslane run histogram.metal histogram.swift
import Metal

var binCount: UInt32 = 16
let dice = (0..<6).flatMap { a in (0..<6).flatMap { b in (0..<6).map { c in a + b + c } } }
let values = dice.map { (Float($0) + 0.5) / Float(binCount) }

let device = MTLCreateSystemDefaultDevice()!
let library = try device.makeLibrary(URL: URL(fileURLWithPath: "histogram.metallib"))
let constants = MTLFunctionConstantValues()
constants.setConstantValue(&binCount, type: .uint, index: 0)
let function = try library.makeFunction(name: "histogram", constantValues: constants)
let pipeline = try device.makeComputePipelineState(function: function)

let binBytes = Int(binCount) * MemoryLayout<UInt32>.stride
let input = device.makeBuffer(bytes: values, length: values.count * MemoryLayout<Float>.stride)!
let bins = device.makeBuffer(length: binBytes)!

let commands = device.makeCommandQueue()!.makeCommandBuffer()!
let encoder = commands.makeComputeCommandEncoder()!
encoder.setComputePipelineState(pipeline)
encoder.setBuffers([input, bins], offsets: [0, 0], range: 0..<2)
encoder.setThreadgroupMemoryLength(binBytes, index: 0)
encoder.dispatchThreads(
  MTLSize(width: values.count, height: 1, depth: 1),
  threadsPerThreadgroup: MTLSize(width: 64, height: 1, depth: 1))
encoder.endEncoding()
commands.commit()
commands.waitUntilCompleted()
if let error = commands.error { throw error }

let counts = bins.contents().bindMemory(to: UInt32.self, capacity: Int(binCount))
for bin in 0..<Int(binCount) {
  print(String(format: "%2d", bin + 3), String(repeating: "#", count: Int(counts[bin])))
}
