// Metal's plain values, and what its classes are made of.
#pragma once

#include "Unsupported.hpp"

#include <Foundation/Foundation.hpp>

using CFTimeInterval = double;

namespace MTL {

struct Size {
  Size() = default;
  Size(NS::UInteger width, NS::UInteger height, NS::UInteger depth)
      : width(width), height(height), depth(depth) {}
  static Size Make(NS::UInteger width, NS::UInteger height, NS::UInteger depth) {
    return {width, height, depth};
  }

  NS::UInteger width, height, depth;
};

struct Origin {
  Origin() = default;
  Origin(NS::UInteger x, NS::UInteger y, NS::UInteger z) : x(x), y(y), z(z) {}
  static Origin Make(NS::UInteger x, NS::UInteger y, NS::UInteger z) { return {x, y, z}; }

  NS::UInteger x, y, z;
};

struct Region {
  Region() = default;
  Region(NS::UInteger x, NS::UInteger width) : Region(x, 0, width, 1) {}
  Region(NS::UInteger x, NS::UInteger y, NS::UInteger width, NS::UInteger height)
      : Region(x, y, 0, width, height, 1) {}
  Region(NS::UInteger x, NS::UInteger y, NS::UInteger z, NS::UInteger width, NS::UInteger height,
         NS::UInteger depth)
      : origin(x, y, z), size(width, height, depth) {}

  static Region Make1D(NS::UInteger x, NS::UInteger width) { return {x, width}; }
  static Region Make2D(NS::UInteger x, NS::UInteger y, NS::UInteger width, NS::UInteger height) {
    return {x, y, width, height};
  }
  static Region Make3D(NS::UInteger x, NS::UInteger y, NS::UInteger z, NS::UInteger width,
                       NS::UInteger height, NS::UInteger depth) {
    return {x, y, z, width, height, depth};
  }

  Origin origin;
  Size size;
};

struct SizeAndAlign {
  NS::UInteger size, align;
};

struct ResourceID {
  std::uint64_t _impl;
};

using GPUAddress = std::uint64_t;

struct DispatchThreadgroupsIndirectArguments {
  std::uint32_t threadgroupsPerGrid[3];
};

enum DataType : NS::UInteger {
  DataTypeNone = 0,
  DataTypeTexture = 58,
  DataTypeSampler = 59,
  DataTypePointer = 60,
#define CMTL_SCALAR(Name, number, name, bytes)                                                     \
  DataType##Name = number, DataType##Name##2, DataType##Name##3, DataType##Name##4,
#include <crosslane/metal/scalar_types.def>
};

class Device;

namespace detail {

using namespace NS::detail;

inline CmtlSize plain(const Size &size) { return {size.width, size.height, size.depth}; }
inline CmtlSize plain(const Origin &origin) { return {origin.x, origin.y, origin.z}; }
inline CmtlRegion plain(const Region &region) { return {plain(region.origin), plain(region.size)}; }

/// The handle of an object that may be null.
template <class Class> auto *handleOf(const Class *object) {
  return as<typename Class::Handle>(object);
}

template <class Self, class Base = NS::Object> class Labelled : public NS::Referencing<Self, Base> {
public:
  NS::String *label() const { return stringOf(cmtlLabel(this)); }
  void setLabel(const NS::String *label) { cmtlSetLabel(this, textOf(label)); }
  Device *device() const { return as<Device>(cmtlDevice()); }
};

/// A class whose objects the library makes.
template <class Self, class Opaque, class Base = NS::Object>
class Handled : public Labelled<Self, Base> {
public:
  using Handle = Opaque;

protected:
  Handle *handle() const { return as<Handle>(this); }
};

template <class Self, class State> class Descriptor : public Boxed<Self, State> {
public:
  NS::String *label() const { return stringOf(cmtlLabel(this)); }
  void setLabel(const NS::String *label) { cmtlSetLabel(this, textOf(label)); }

  /// Gives the object this one's label. It is not metal-cpp's.
  template <class Class> Class *labelled(void *object) const {
    cmtlSetLabel(object, cmtlLabel(this));
    return as<Class>(object);
  }
};

/// A context for a CmtlCallback that is called once.
using Callback = std::function<void()>;

inline void callOnce(void *context) {
  const PoolScope pool;
  const std::unique_ptr<Callback> callback(static_cast<Callback *>(context));
  (*callback)();
}

} // namespace detail
} // namespace MTL

/// A descriptor's getter and setter for the field of its state that has the getter's name.
#define CMTL_PROPERTY(Type, name, setter)                                                          \
  Type name() const { return static_cast<Type>(this->state().name); }                              \
  void setter(Type value) { this->state().name = value; }
