//===--- IncludeGraph.h - What a preamble is made of ------------*- C++ -*-===//

#ifndef AWAITLINT_TOOL_CLI_SHORTCUTS_INCLUDEGRAPH_H
#define AWAITLINT_TOOL_CLI_SHORTCUTS_INCLUDEGRAPH_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringRef.h"
#include <memory>
#include <optional>

namespace clang {
class MacroDirective;
class Preprocessor;
class Token;
} // namespace clang

namespace awaitlint::cli {

/// The files of a preamble: what each includes, which macros the user's define,
/// and which names each mentions. It is a view of bytes that a Recorder wrote.
class IncludeGraph {
public:
  using FileNumber = uint32_t;
  /// What holds the command line's includes, and the preamble's own text.
  static constexpr FileNumber Predefines = 0, MainFile = 1;

  class Recorder {
  public:
    explicit Recorder(clang::Preprocessor &Tokens);
    /// May be called while the preprocessor lives.
    std::string write() const;

    struct Log;

  private:
    std::shared_ptr<Log> Seen;
  };

  explicit IncludeGraph(llvm::StringRef Bytes);

  /// How a file can mention a name.
  enum class Use : uint8_t {
    /// In any way that an object-like macro would change.
    Any,
    /// In a way that a function-like macro would.
    Call,
    Definition
  };
  static uint64_t hash(llvm::StringRef Name, Use How);

  struct MacroChange {
    /// The hash of the uses that it affects.
    uint64_t Uses = 0;
    /// A hash of the definition, or 0 for an `#undef`.
    uint64_t Value = 0;
  };
  /// \p Macro is null for an `#undef`.
  static MacroChange describe(const clang::Token &Name,
                              const clang::MacroDirective *Macro,
                              const clang::Preprocessor &Tokens);

  size_t size() const { return Paths.size(); }
  std::optional<FileNumber> find(llvm::StringRef RealPath) const;

  /// The file includes another, or else defines or undefines a macro.
  struct Step {
    FileNumber File, Included;
    MacroChange Macro;
  };
  llvm::ArrayRef<Step> stepsOf(FileNumber File) const;

  llvm::SmallVector<FileNumber> filesWith(uint64_t Name) const;

private:
  llvm::ArrayRef<uint64_t> Paths;
  /// By file, and then in their order.
  llvm::ArrayRef<Step> Steps;
  /// Sorted. Each is the hash of a name, with a file in its low bits.
  llvm::ArrayRef<uint64_t> Names;
  llvm::DenseMap<uint64_t, FileNumber> ByPath;
};

} // namespace awaitlint::cli

#endif // AWAITLINT_TOOL_CLI_SHORTCUTS_INCLUDEGRAPH_H
