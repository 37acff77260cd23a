#include "tools/check/kernel/BadAccesses.h"

namespace crosslane::check {
namespace {

class AccessReport {
public:
  AccessReport(const Block &block, const Target &target, const Attempt &attempt)
      : block(block), target(target), attempt(attempt) {}

  void nowhere() const {
    const bool isHost = target.space == Space::Host;
    report(isHost ? Problem::HostPointer : Problem::OutOfBounds, [&](Finding &finding) {
      const std::string name = target.object ? target.object->name : attempt.site.name;
      const std::string through = name.empty() ? "" : fmt::format(" through '{}'", name);
      finding.kind = isHost ? kind::hostPointer : kind::outOfBounds;
      if (isHost) {
        finding.message = fmt::format("{} the host's memory{}", access(), through);
        finding.hint = "a kernel needs device, managed or pinned memory; so do the pointers inside "
                       "a structure that is copied to it";
      } else if (attempt.address < nullRange) {
        finding.message = fmt::format("{} a null pointer{}", access(), through);
        finding.hint =
            "check that its allocation succeeded, and that the pointer reached the kernel";
      } else if (target.space == Space::Private) {
        finding.message = fmt::format("{} private memory that is not this {}'s{}", access(),
                                      block.words.thread, through);
        finding.hint = "a local variable ends with its function, and no other thread can use it";
      } else {
        finding.message = fmt::format("{} address {:#x}{}, which belongs to no object", access(),
                                      attempt.address, through);
        finding.hint = "the pointer is unset or overwritten, or the index is far too large";
      }
    });
  }

  void freed() const {
    reportOn(Problem::UseAfterFree, [&](Finding &finding, const Subject &subject) {
      finding.kind = kind::useAfterFree;
      finding.message = fmt::format("{} {} after it was freed", access(), subject.text());
      finding.hint = "keep the allocation until the last kernel that uses it has ended";
    });
  }

  void outside() const {
    block.launch.noteError(attempt.site, attempt.site);
    reportOn(Problem::OutOfBounds, [&](Finding &finding, const Subject &subject) {
      const int64_t offset = subject.memory.offset;
      const auto size = static_cast<int64_t>(target.bytes);
      const std::string where = offset < 0       ? counted(-offset, "byte") + " before the start"
                                : offset < size  ? "across the end"
                                : offset == size ? "just past the end"
                                                 : counted(offset - size, "byte") + " past the end";
      finding.kind = kind::outOfBounds;
      finding.message = fmt::format("out-of-bounds {} {}, {} of its {}", access(), subject.text(),
                                    where, counted(target.bytes, "byte"));
      finding.hint = cureForOverrun(offset);
    });
  }

  void misaligned() const {
    reportOn(Problem::Misaligned, [&](Finding &finding, const Subject &subject) {
      finding.kind = kind::misaligned;
      // AMD's GPUs split such an access.
      if (block.launch.unit.dialect == "hip")
        finding.severity = Severity::Warning;
      finding.message = fmt::format("misaligned {} {}: offset {} is no multiple of {}", access(),
                                    subject.text(), subject.memory.offset, attempt.site.alignment);
      finding.hint = fmt::format("round the offset up to a multiple of {} bytes, or use a narrower "
                                 "type",
                                 attempt.site.alignment);
    });
  }

  void forbidden() const {
    reportOn(Problem::ForbiddenAccess, [&](Finding &finding, const Subject &subject) {
      finding.kind = kind::apiMisuse;
      finding.message = fmt::format("{} {}, whose buffer is {}", access(), subject.text(),
                                    attempt.writes ? "read-only" : "write-only");
      finding.hint = "create the buffer for reading and writing";
    });
  }

private:
  /// A member or an element of nothing.
  static constexpr uintptr_t nullRange = uintptr_t{1} << 20;

  [[nodiscard]] const char *access() const { return attempt.writes ? "write to" : "read of"; }

  void report(Problem problem, auto describe) const {
    block.report({problem, &attempt.site}, [&] {
      Finding finding{
          .locations = {
              block.thread(attempt.thread).did(attempt.writes ? "written" : "read", attempt.site)}};
      describe(finding);
      return finding;
    });
  }

  void reportOn(Problem problem, auto describe) const {
    report(problem, [&](Finding &finding) {
      const Subject subject(target, attempt.address, &attempt.site, block.words);
      describe(finding, subject);
      subject.addTo(finding, &block.table);
    });
  }

  [[nodiscard]] std::string cureForOverrun(int64_t offset) const {
    using Kind = watch::Object::Kind;
    const watch::Object *object = target.object;
    if (offset < 0)
      return "the index is negative; guard the first element's neighbours";
    if (object && target.space == Space::Shared && object->kind != Kind::Shared)
      return fmt::format("the launch gives it {}, and that size counts bytes",
                         counted(target.bytes, "byte"));
    if (object && object->kind != Kind::Argument && !object->strides.empty())
      return fmt::format(
          "the array has {}; keep the index below that",
          counted(target.bytes / std::max<uint64_t>(object->strides[0], 1), "element"));
    if (!target.region)
      return "the pointer leads to a smaller object than this code expects";
    const uint64_t element = object && !object->strides.empty() ? object->strides.front()
                             : attempt.site.elementBytes != 0   ? attempt.site.elementBytes
                                                                : attempt.bytes;
    const uint64_t *size = block.context->globalSize;
    return fmt::format("there is room for {} of {}, and {} {} launched; guard the index, or "
                       "allocate more",
                       counted(target.bytes / element, "element"), counted(element, "byte"),
                       counted(size[0] * size[1] * size[2], block.words.thread),
                       size[0] * size[1] * size[2] == 1 ? "was" : "were");
  }

  const Block &block;
  const Target &target;
  const Attempt &attempt;
};

} // namespace

bool reportBadAccess(const Block &block, const Target &target, const Attempt &attempt) {
  const AccessReport report(block, target, attempt);
  if (!target.memory) {
    report.nowhere();
    return false;
  }
  if (target.memory->isFreed) {
    report.freed();
    return false;
  }
  if (!target.holds(attempt.address, attempt.bytes)) {
    report.outside();
    return false;
  }
  if (!(attempt.writes ? target.mayWrite : target.mayRead))
    report.forbidden();
  if (isAligned(target, attempt.address, attempt.site.alignment))
    return true;
  report.misaligned();
  // The processor may refuse an atomic that is split.
  return attempt.site.event != watch::Event::Redirect;
}

void reportBadIndex(const Block &block, const Event &event, unsigned lane) {
  const watch::Site &site = event.site;
  const bool isMember = event.has(watch::trait::isMember);
  const auto describe = [&] {
    const std::string owner = site.name.empty() ? "" : fmt::format(" of '{}'", site.name);
    return Finding{
        .kind = kind::outOfBounds,
        .message = fmt::format("index {} is outside {}{}, which has {}",
                               static_cast<int64_t>(event.operand(1, lane)),
                               isMember ? "a member array" : "a row", owner,
                               counted(event.operand(2, lane), "element")),
        .hint = isMember ? "the access would reach another member; keep the index within the array"
                         : "the access reaches another row; if that is meant, index a flat array",
        .locations = {block.thread(event.thread(lane)).did("used", site)}};
  };
  if (isMember)
    block.report({Problem::BadIndex, &site}, describe);
  else
    block.launch.warn({Problem::BadIndex, &site}, site, site, describe);
}

void reportBadFree(const Block &block, const Event &event, unsigned lane, Region *region) {
  block.report({Problem::BadFree, &event.site}, [&] {
    const bool isRepeated = region && region->isFreed;
    Finding finding{
        .kind = isRepeated ? kind::useAfterFree : kind::apiMisuse,
        .message = isRepeated ? "memory is freed a second time"
                              : "a kernel frees what no kernel's malloc or new has returned",
        .hint = fmt::format("let one {} free each allocation, by the pointer that it was given",
                            block.words.thread),
        .locations = {block.thread(event.thread(lane)).did("freed", event.site)}};
    if (region)
      Subject(Target::of(*region), event.operand(0, lane), nullptr, block.words)
          .addTo(finding, &block.table);
    return finding;
  });
}

} // namespace crosslane::check
