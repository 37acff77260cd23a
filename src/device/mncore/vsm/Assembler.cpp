#include "device/mncore/Inferred.h"
#include "device/mncore/vsm/Annotations.h"
#include "device/mncore/vsm/Hazards.h"
#include "device/mncore/vsm/Listing.h"
#include "device/mncore/vsm/Parsers.h"

namespace crosslane::mncore {
namespace {

constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";
/// A statement takes some 350 bytes when it is decoded.
constexpr size_t mostStatements = 1 << 24;

struct Line {
  unsigned number = 0;
  std::string_view whole;
  std::string_view statement;
  std::string_view comment;
};

/// Stops at `quit`, and gives what `visit` refuses its place.
void forEachLine(std::string_view text, std::string_view file, auto visit) {
  if (text.starts_with(byteOrderMark))
    text.remove_prefix(byteOrderMark.size());
  for (Line line; !text.empty();) {
    ++line.number;
    line.whole = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.whole.size());
    text.remove_prefix(std::min<size_t>(text.starts_with("\r\n") ? 2 : 1, text.size()));
    const size_t end = std::min(findUnquoted(line.whole, "#!"), line.whole.size());
    line.statement = trimmed(line.whole.substr(0, end));
    line.comment = trimmed(line.whole.substr(end));
    if (line.statement == "quit")
      return;
    try {
      visit(line);
    } catch (const BadStatement &bad) {
      throw AssemblyError(file, line.number, line.whole, bad.what());
    }
  }
}

std::optional<Action> parseAction(std::string_view statement, Context &context) {
  Cursor rest(statement);
  const std::string_view first = rest.word();
  if (first == "d")
    return parseDebug(rest, context);
  if (first == "r")
    return parseDramImage(rest);
  if (first == "c" || first == "e" || first == "f")
    refuse("the host's DMA statement '{}' is not supported", first);
  if (first.starts_with("mv"))
    return parseMove(statement, context);
  if (!first.starts_with("mask"))
    return parseStep(statement, context);
  context.standingMask = parseStandingMask(statement);
  return std::nullopt;
}

/// Nothing for a line that does nothing when the program runs.
std::optional<Statement> parseLine(const Line &line, Context &context) {
  if (line.statement.empty()) {
    parseDeclaration(line.comment, context);
    return std::nullopt;
  }
  context.annotation = parseAnnotation(line.comment, context);
  std::optional<Action> action = parseAction(line.statement, context);
  if (!context.annotation.regions.empty())
    refuse("'uses' names more regions than there are $d, $lc and $lb operands");
  if (context.annotation.scalar)
    refuse("'low' and 'high' need an imm");
  if (!action)
    return std::nullopt;
  return Statement{std::move(*action), context.annotation.place.value_or(Place{0, line.number})};
}

Context contextFor(std::string_view file, const AssemblyOptions &options = {}) {
  return {.program = {.files = {std::string(file)}},
          .allowsFlatAddresses = options.allowsFlatAddresses};
}

void append(std::optional<Statement> statement, Program &program) {
  if (program.statements.size() == mostStatements)
    refuse("a program can have at most {} statements", mostStatements);
  if (statement)
    program.statements.push_back(std::move(*statement));
}

/// Calls `visit` with each line that has passed the checks, and its statement.
void forEachChecked(std::string_view text, Context &context, const AssemblyOptions &options,
                    auto visit) {
  Hazards hazards(inferred::refusesEarlyMove);
  const std::string file = context.program.files.front();
  forEachLine(text, file, [&](const Line &line) {
    std::optional<Statement> statement = parseLine(line, context);
    if (statement && options.checksHazards)
      if (const std::optional<Hazard> hazard = hazards.issue(*statement, line.number))
        throw BadStatement(hazard->message);
    visit(line, std::move(statement));
  });
}

/// Tools drop the lines that they do not know, so each step brings its `mask` along.
std::string listed(const Line &line, const Statement &statement, std::string_view standingMask) {
  if (const auto *idle = std::get_if<Idle>(&statement.action)) {
    std::string text =
        idle->awaitedTag == 0 ? "j nop\n" : fmt::format("j nop; wait i{:02x}\n", idle->awaitedTag);
    for (uint32_t step = 1; step < idle->steps; ++step)
      text += "j nop\n";
    return text;
  }
  if (std::holds_alternative<Step>(statement.action))
    return fmt::format("j {}{}{}\n", standingMask, standingMask.empty() ? "" : "; ",
                       line.statement);
  return fmt::format("{}{}\n", std::holds_alternative<Move>(statement.action) ? "m " : "",
                     line.statement);
}

} // namespace

AssemblyError::AssemblyError(std::string_view file, unsigned line, std::string_view text,
                             std::string message)
    : std::runtime_error(fmt::format("{}:{}: error: {}\n{:5} | {}", file, line, message, line,
                                     excerptOf(trimmed(text), 160))),
      line(line), message(std::move(message)) {}

std::shared_ptr<const Program> assemble(std::string_view text, std::string_view file,
                                        const AssemblyOptions &options) {
  Context context = contextFor(file, options);
  forEachChecked(text, context, options, [&](const Line &, std::optional<Statement> statement) {
    append(std::move(statement), context.program);
  });
  return std::make_shared<Program>(std::move(context.program));
}

std::string withNops(std::string_view text, std::string_view file) {
  Context context = contextFor(file);
  Hazards hazards(/*watchesMoves=*/true);
  std::string padded;
  forEachLine(text, file, [&](const Line &line) {
    if (const std::optional<Statement> statement = parseLine(line, context))
      if (const std::optional<Hazard> hazard = hazards.issue(*statement, line.number))
        padded += hazard->steps == 1 ? "nop\n" : fmt::format("nop/{}\n", hazard->steps);
    padded.append(line.whole) += '\n';
  });
  return padded;
}

std::string toListing(std::string_view text, std::string_view file,
                      const AssemblyOptions &options) {
  Context context = contextFor(file, options);
  std::string listing;
  std::string_view standingMask;
  size_t steps = 0;
  forEachChecked(text, context, options,
                 [&](const Line &line, const std::optional<Statement> &statement) {
                   if (statement) {
                     const auto *idle = std::get_if<Idle>(&statement->action);
                     steps += idle ? idle->steps : 1;
                     if (steps > mostStatements)
                       refuse("a listing can have at most {} lines", mostStatements);
                     listing += listed(line, *statement, standingMask);
                   } else if (line.statement.starts_with("mask")) {
                     standingMask = context.standingMask.mask.entry == 0 ? "" : line.statement;
                   } else if (line.statement == "mvnop") {
                     listing += "m mvnop\n";
                   }
                 });
  return listing;
}

std::shared_ptr<const Program> loadListing(std::string_view listing, std::string_view file) {
  Context context = contextFor(file);
  forEachLine(listing, file, [&](Line line) {
    Cursor rest(line.statement);
    const std::string_view kind = rest.word();
    context.standingMask = {};
    if (kind == "j" && rest.sees("mask")) {
      const std::string_view mask = rest.rest().substr(0, rest.rest().find(';'));
      context.standingMask = parseStandingMask(mask);
      rest.expect(mask);
      rest.expect(";");
    }
    if (kind == "j" || kind == "m") {
      line.statement = trimmed(rest.rest());
      if (line.statement.find_first_not_of("0123456789abcdefABCDEF ") == std::string_view::npos)
        refuse("the vendor's machine code cannot be run; assemble the source with this assemble3");
    } else if (kind.size() > 1) {
      refuse("this is not the output of assemble3; `crosslane run` takes VSM as it is");
    }
    append(parseLine(line, context), context.program);
  });
  return std::make_shared<Program>(std::move(context.program));
}

} // namespace crosslane::mncore
