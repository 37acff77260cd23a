// Uses each part of the Swift module once, and prints the parts' names. A wrong result ends it.
import Metal

let device = MTLCreateSystemDefaultDevice()!
let queue = device.makeCommandQueue()!

func library(_ body: String, options: MTLCompileOptions? = nil) throws -> MTLLibrary {
  try device.makeLibrary(
    source: "#include <metal_stdlib>\nusing namespace metal;\n" + body, options: options)
}

func submit(_ encode: (MTLCommandBuffer) throws -> Void) rethrows {
  let commands = queue.makeCommandBuffer()!
  try encode(commands)
  commands.commit()
  commands.waitUntilCompleted()
  precondition(commands.status == .completed && commands.error == nil)
}

func runOnce(_ function: MTLFunction, bind: (MTLComputeCommandEncoder) -> Void) throws {
  try submit { commands in
    let encoder = commands.makeComputeCommandEncoder()!
    encoder.setComputePipelineState(try device.makeComputePipelineState(function: function))
    bind(encoder)
    encoder.dispatchThreadgroups(MTLSizeMake(1, 1, 1), threadsPerThreadgroup: MTLSizeMake(1, 1, 1))
    encoder.endEncoding()
  }
}

func errors() throws {
  do {
    _ = try library("kernel void k(device int *p) {\n  *p = missing;\n}")
    preconditionFailure("it compiled")
  } catch {
    precondition((error as? MTLLibraryError)?.code == .compileFailure)
    precondition((error as NSError).domain == MTLLibraryErrorDomain)
    for text in ["\(error)", error.localizedDescription] {
      precondition(text.contains(":4:") && text.contains("missing"), text)
    }
  }
  precondition((try? device.makeLibrary(filepath: "absent")) == nil)
  let empty = try library("kernel void k() {}")
  precondition(empty.functionNames == ["k"] && empty.makeFunction(name: "other") == nil)
}

func constants() throws {
  let options = MTLCompileOptions()
  options.preprocessorMacros = ["THOUSANDS": NSNumber(value: 4000)]
  let source = """
    constant int ones [[function_constant(0)]];
    constant int tens [[function_constant(1)]];
    kernel void k(device int *out, constant int &hundreds) {
      *out = THOUSANDS + hundreds + tens + ones;
    }
    """
  let values = MTLFunctionConstantValues()
  values.setConstantValue([Int32(1)], type: .int, index: 0)
  values.setConstantValue([Int32(20)], type: .int, withName: "tens")
  let function = try library(source, options: options)
    .makeFunction(name: "k", constantValues: values)
  precondition(function.functionConstantsDictionary["tens"]?.type == .int)
  let out = device.makeBuffer(length: 4)!
  try runOnce(function) {
    $0.setBuffer(out, offset: 0, index: 0)
    $0.setBytes([Int32(300)], length: 4, index: 1)
  }
  precondition(out.contents().load(as: Int32.self) == 4321)
}

func blits() {
  let hidden = device.makeBuffer(length: 8, options: .storageModePrivate)!
  let shown = device.makeBuffer(length: 8)!
  shown.label = "shown"
  precondition(hidden.storageMode == .private && shown.label == "shown" && shown.device === device)
  submit { commands in
    let encoder = commands.makeBlitCommandEncoder()!
    encoder.fill(buffer: hidden, range: 2..<4, value: 0xab)
    encoder.copy(from: hidden, sourceOffset: 2, to: shown, destinationOffset: 4, size: 2)
    encoder.endEncoding()
  }
  precondition(shown.contents().load(as: UInt64.self) == 0xabab_0000_0000)
}

func textures() throws {
  let source = """
    kernel void k(texture2d<float> from, texture2d<float, access::write> to, sampler how) {
      to.write(from.sample(how, float2(0.5, 0.5)), uint2(1, 0));
    }
    """
  let descriptor = MTLTextureDescriptor.texture2DDescriptor(
    pixelFormat: .r32Float, width: 2, height: 1, mipmapped: false)
  descriptor.usage = [.shaderRead, .shaderWrite]
  let from = device.makeTexture(descriptor: descriptor)!
  let to = device.makeTexture(descriptor: descriptor)!
  let whole = MTLRegionMake2D(0, 0, 2, 1)
  from.replace(region: whole, mipmapLevel: 0, withBytes: [Float(2), 6], bytesPerRow: 8)
  let linear = MTLSamplerDescriptor()
  (linear.minFilter, linear.magFilter) = (.linear, .linear)
  try runOnce(library(source).makeFunction(name: "k")!) {
    $0.setTextures([from, to], range: 0..<2)
    $0.setSamplerState(device.makeSamplerState(descriptor: linear), index: 0)
  }
  var texels: [Float] = [9, 9]
  to.getBytes(&texels, bytesPerRow: 8, from: whole, mipmapLevel: 0)
  precondition(texels[1] == 4 && to.width == 2 && to.pixelFormat == .r32Float)

  (descriptor.textureType, descriptor.height) = (.typeCube, 2)
  let cube = device.makeTexture(descriptor: descriptor)!
  let copy = device.makeTexture(descriptor: descriptor)!
  cube.replace(
    region: whole, mipmapLevel: 0, slice: 5, withBytes: [Float(3), 7], bytesPerRow: 8,
    bytesPerImage: 0)
  submit { commands in
    let blits = commands.makeBlitCommandEncoder()!
    blits.copy(from: cube, to: copy)
    blits.endEncoding()
  }
  copy.makeTextureView(pixelFormat: .r32Float)!.getBytes(
    &texels, bytesPerRow: 8, bytesPerImage: 0, from: whole, mipmapLevel: 0, slice: 5)
  precondition(texels == [3, 7])
}

func events() {
  let event = device.makeSharedEvent()!
  let commands = queue.makeCommandBuffer()!
  let arrivals = DispatchSemaphore(value: 0)
  commands.encodeWaitForEvent(event, value: 1)
  commands.encodeSignalEvent(event, value: 2)
  commands.addCompletedHandler { if $0 === commands { arrivals.signal() } }
  event.notify(MTLSharedEventListener(), atValue: 2) { _, _ in arrivals.signal() }
  commands.commit()
  precondition(!event.wait(untilSignaledValue: 2, timeoutMS: 20))
  event.signaledValue = 1
  for _ in 0..<2 { precondition(arrivals.wait(timeout: .now() + 60) == .success) }
  precondition(event.signaledValue == 2)
}

func arguments() throws {
  let source = """
    struct Arguments { device int *out [[id(0)]]; int value [[id(1)]]; };
    kernel void k(constant Arguments &arguments) { *arguments.out = arguments.value; }
    """
  let function = try library(source).makeFunction(name: "k")!
  let encoder = function.makeArgumentEncoder(bufferIndex: 0)
  let table = device.makeBuffer(length: encoder.encodedLength)!
  let out = device.makeBuffer(length: 4)!
  encoder.setArgumentBuffer(table, offset: 0)
  encoder.setBuffer(out, offset: 0, index: 0)
  encoder.constantData(at: 1).storeBytes(of: 77, as: Int32.self)
  try runOnce(function) {
    $0.setBuffer(table, offset: 0, index: 0)
    $0.useResource(out, usage: .write)
  }
  precondition(out.contents().load(as: Int32.self) == 77)
}

func heaps() {
  let descriptor = MTLHeapDescriptor()
  descriptor.size = device.heapBufferSizeAndAlign(length: 4096).size
  descriptor.storageMode = .shared
  let heap = device.makeHeap(descriptor: descriptor)!
  let buffer = heap.makeBuffer(length: 4096, options: .storageModeShared)!
  precondition(heap.usedSize >= 4096 && buffer.heap?.size == heap.size)
}

func lifetimes() {
  var freed = 0
  autoreleasepool {
    let page = UnsafeMutableRawPointer.allocate(byteCount: 16384, alignment: 16384)
    let buffer = device.makeBuffer(bytesNoCopy: page, length: 16384) { bytes, length in
      bytes.deallocate()
      freed += length
    }!
    precondition(buffer.contents() == page && freed == 0)
  }
  precondition(freed == 16384)
}

func concurrency() async throws {
  let made = try await device.makeLibrary(source: "kernel void k() {}", options: nil)
  let pipeline = try await device.makeComputePipelineState(function: made.makeFunction(name: "k")!)
  let commands = queue.makeCommandBuffer()!
  commands.commit()
  await commands.completed()
  precondition(pipeline.threadExecutionWidth == 32 && commands.status == .completed)
}

let parts: KeyValuePairs<String, () async throws -> Void> = [
  "errors": errors, "constants": constants, "blits": blits, "textures": textures, "events": events,
  "arguments": arguments, "heaps": heaps, "lifetimes": lifetimes, "concurrency": concurrency,
]
for (_, part) in parts { try await part() }
print(parts.map(\.key).joined(separator: " "))
