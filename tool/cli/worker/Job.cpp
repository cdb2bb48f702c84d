//===--- Job.cpp - What a worker is given and gives back ------------------===//

#include "tool/cli/worker/Job.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/YAMLTraits.h"
#include <sys/resource.h>

using namespace awaitlint::cli;
using namespace llvm;

LLVM_YAML_IS_SEQUENCE_VECTOR(std::vector<std::string>)
LLVM_YAML_IS_SEQUENCE_VECTOR(WorkSite)
LLVM_YAML_IS_SEQUENCE_VECTOR(UnknownCall)
LLVM_YAML_IS_SEQUENCE_VECTOR(Inferred)
LLVM_YAML_IS_SEQUENCE_VECTOR(SilencedLine)
LLVM_YAML_IS_SEQUENCE_VECTOR(Spelling)
LLVM_YAML_IS_SEQUENCE_VECTOR(Span)
LLVM_YAML_IS_SEQUENCE_VECTOR(Edit)
LLVM_YAML_IS_SEQUENCE_VECTOR(Label)
LLVM_YAML_IS_SEQUENCE_VECTOR(Finding)

/// YAML holds only Unicode, while paths and source text may be any bytes.
static void mapBytes(yaml::IO &Io, const char *Key, std::string &Bytes) {
  std::string Hex = toHex(Bytes);
  Io.mapRequired(Key, Hex);
  Bytes = fromHex(Hex);
}

static void mapBytes(yaml::IO &Io, const char *Key,
                     std::vector<std::string> &List) {
  for (std::string &Bytes : List)
    Bytes = toHex(Bytes);
  Io.mapRequired(Key, List);
  for (std::string &Hex : List)
    Hex = fromHex(Hex);
}

static void mapBytes(yaml::IO &Io, const char *Key,
                     std::vector<std::vector<std::string>> &Lists) {
  for (std::vector<std::string> &List : Lists)
    for (std::string &Bytes : List)
      Bytes = toHex(Bytes);
  Io.mapRequired(Key, Lists);
  for (std::vector<std::string> &List : Lists)
    for (std::string &Hex : List)
      Hex = fromHex(Hex);
}

static void mapBytes(yaml::IO &Io, const char *Key,
                     std::vector<awaitlint::Library::Lookup> &List) {
  constexpr size_t Size = sizeof(awaitlint::Library::Lookup);
  std::string Bytes(reinterpret_cast<const char *>(List.data()),
                    List.size() * Size);
  mapBytes(Io, Key, Bytes);
  List.resize(Bytes.size() / Size);
  Bytes.copy(reinterpret_cast<char *>(List.data()), List.size() * Size);
}

template <> struct yaml::MappingTraits<Position> {
  static void mapping(IO &Io, Position &Value) {
    Io.mapRequired("Offset", Value.Offset);
    Io.mapRequired("Line", Value.Line);
    Io.mapRequired("Column", Value.Column);
  }
};

template <> struct yaml::MappingTraits<Span> {
  static void mapping(IO &Io, Span &Value) {
    mapBytes(Io, "File", Value.File);
    Io.mapRequired("Begin", Value.Begin);
    Io.mapRequired("End", Value.End);
  }
};

template <> struct yaml::MappingTraits<Edit> {
  static void mapping(IO &Io, Edit &Value) {
    Io.mapRequired("Where", Value.Where);
    mapBytes(Io, "Text", Value.Text);
    Io.mapRequired("FileHash", Value.FileHash);
  }
};

template <> struct yaml::MappingTraits<Label> {
  static void mapping(IO &Io, Label &Value) {
    Io.mapRequired("Where", Value.Where);
    Io.mapRequired("Message", Value.Message);
    Io.mapRequired("Highlights", Value.Highlights);
    Io.mapRequired("Fix", Value.Fix);
  }
};

template <> struct yaml::MappingTraits<Finding> {
  static void mapping(IO &Io, Finding &Value) {
    MappingTraits<Label>::mapping(Io, Value);
    Io.mapRequired("Check", Value.Check);
    Io.mapRequired("IsRemark", Value.IsRemark);
    Io.mapRequired("Fails", Value.Fails);
    Io.mapRequired("IsPromoted", Value.IsPromoted);
    Io.mapRequired("IsFiltered", Value.IsFiltered);
    Io.mapRequired("Causes", Value.Causes);
    Io.mapRequired("Cause", Value.Cause);
    Io.mapRequired("Notes", Value.Notes);
    Io.mapRequired("Function", Value.Function);
    Io.mapRequired("Signature", Value.Signature);
    Io.mapRequired("IsOverloaded", Value.IsOverloaded);
    Io.mapRequired("FunctionSpan", Value.FunctionSpan);
    Io.mapRequired("Code", Value.Code);
  }
};

template <> struct yaml::MappingTraits<Spelling> {
  static void mapping(IO &Io, Spelling &Value) {
    mapBytes(Io, "RealPath", Value.RealPath);
    mapBytes(Io, "Written", Value.Written);
  }
};

template <> struct yaml::MappingTraits<Job> {
  static void mapping(IO &Io, Job &Value) {
    mapBytes(Io, "File", Value.File);
    mapBytes(Io, "Directory", Value.Directory);
    mapBytes(Io, "Arguments", Value.Arguments);
    mapBytes(Io, "Fallbacks", Value.Fallbacks);
    mapBytes(Io, "Siblings", Value.Siblings);
    mapBytes(Io, "Models", Value.Models);
    mapBytes(Io, "OwnFiles", Value.OwnFiles);
    Io.mapRequired("IgnoreUnknownFlags", Value.IgnoreUnknownFlags);
    Io.mapRequired("ScanOnly", Value.ScanOnly);
    Io.mapRequired("Exports", Value.Exports);
    Io.mapOptional("Solves", Value.Solves);
    Io.mapRequired("Spellings", Value.Spellings);
    Io.mapRequired("Counts", Value.Counts);
    Io.mapRequired("FullParse", Value.FullParse);
    Io.mapRequired("PreambleKey", Value.Preamble.Key);
    mapBytes(Io, "Switches", Value.Preamble.Switches);
    mapBytes(Io, "Includes", Value.Preamble.Includes);
    Io.mapRequired("BuildsPreamble", Value.Preamble.Builds);
    mapBytes(Io, "StoreFolder", Value.StoreFolder);
    mapBytes(Io, "Root", Value.Root);
    Io.mapRequired("Driver", Value.Driver);
    Io.mapRequired("CpuSeconds", Value.CpuSeconds);

    // clang-tidy keeps its mapping private, so the options travel as text.
    std::string Text = clang::tidy::configurationAsText(Value.Options);
    mapBytes(Io, "Options", Text);
    if (auto Options = clang::tidy::parseConfiguration({Text, "Options"}))
      Value.Options = std::move(*Options);
    else
      Io.setError("invalid options");
  }
};

template <> struct yaml::MappingTraits<Usage> {
  static void mapping(IO &Io, Usage &Value) {
    Io.mapRequired("Cpu", Value.CpuMicroseconds);
    Io.mapRequired("Peak", Value.PeakKilobytes);
  }
};

template <> struct yaml::MappingTraits<SilencedLine> {
  static void mapping(IO &Io, SilencedLine &Value) {
    Io.mapRequired("Check", Value.Check);
    Io.mapRequired("Where", Value.Where);
    Io.mapRequired("Remains", Value.Remains);
  }
};

template <> struct yaml::MappingTraits<WorkSite> {
  static void mapping(IO &Io, WorkSite &Value) {
    Io.mapRequired("Where", Value.Where);
    Io.mapRequired("IsSpawned", Value.IsSpawned);
    Io.mapRequired("IsUnknown", Value.IsUnknown);
    mapBytes(Io, "Callee", Value.Callee);
  }
};

template <> struct yaml::MappingTraits<UnknownCall> {
  static void mapping(IO &Io, UnknownCall &Value) {
    unsigned Why = Value.Why;
    Io.mapRequired("Why", Why);
    Value.Why = static_cast<awaitlint::Gap::Reason>(Why);
    mapBytes(Io, "Name", Value.Name);
    Io.mapRequired("Where", Value.Where);
    Io.mapRequired("IsAwaitable", Value.IsAwaitable);
  }
};

template <> struct yaml::MappingTraits<Inferred> {
  static void mapping(IO &Io, Inferred &Value) {
    Io.mapRequired("IsType", Value.IsType);
    mapBytes(Io, "Name", Value.Name);
    Io.mapRequired("Keys", Value.Keys);
    Io.mapRequired("Evidence", Value.Evidence);
  }
};

template <> struct yaml::MappingTraits<JobResult> {
  static void mapping(IO &Io, JobResult &Value) {
    Io.mapRequired("Findings", Value.Findings);
    Io.mapRequired("Errors", Value.Errors);
    Io.mapRequired("Silenced", Value.Silenced);
    mapBytes(Io, "Files", Value.Files);
    mapBytes(Io, "SystemHeaders", Value.SystemHeaders);
    mapBytes(Io, "LibraryHeaders", Value.LibraryHeaders);
    mapBytes(Io, "VendoredHeaders", Value.VendoredHeaders);
    Io.mapRequired("Instantiated", Value.Instantiated);
    Io.mapRequired("Uninstantiated", Value.Uninstantiated);
    Io.mapRequired("HasCompileError", Value.HasCompileError);
    Io.mapRequired("LacksHeader", Value.LacksHeader);
    Io.mapRequired("Spellings", Value.Spellings);
    Io.mapRequired("Work", Value.Work);
    Io.mapRequired("Unknown", Value.Unknown);
    Io.mapRequired("Entries", Value.Entries);
    mapBytes(Io, "Unlisted", Value.Unlisted);
    mapBytes(Io, "Cited", Value.Cited);
    mapBytes(Io, "Lookups", Value.Lookups);
    mapBytes(Io, "Manifest", Value.Manifest);
    Io.mapRequired("UsedPreamble", Value.UsedPreamble);
    Io.mapRequired("AfterParse", Value.AfterParse);
    Io.mapRequired("AfterAnalysis", Value.AfterAnalysis);
  }
};

namespace awaitlint::cli {

Usage Usage::now() {
  rusage Own = {};
  ::getrusage(RUSAGE_SELF, &Own);
  Usage Reading{.PeakKilobytes = static_cast<uint64_t>(Own.ru_maxrss)};
  for (const timeval &Time : {Own.ru_utime, Own.ru_stime})
    Reading.CpuMicroseconds += (Time.tv_sec * 1000000) + Time.tv_usec;
  return Reading;
}

bool filtersHeaders(const Job &Work) {
  const std::string Shown = Work.Options.HeaderFilterRegex.value_or("");
  return !(Shown.empty() || Shown == ".*") ||
         !Work.Options.ExcludeHeaderFilterRegex.value_or("").empty();
}

template <typename T> static std::string toYaml(T &Value) {
  std::string Text;
  raw_string_ostream Stream(Text);
  yaml::Output Output(Stream);
  Output << Value;
  return Text;
}

template <typename T> static Error fromYaml(StringRef Text, T &Value) {
  // No text at all would read as a result with nothing to report.
  if (!Text.ends_with("...\n"))
    return createStringError("a worker's message is incomplete");
  yaml::Input Input(Text);
  Input >> Value;
  return errorCodeToError(Input.error());
}

std::string serialize(Job Value) { return toYaml(Value); }

std::string serialize(JobResult Value) {
  return Value.Bundle.empty() ? toYaml(Value)
                              : toYaml(Value) + '\0' + Value.Bundle;
}

Error deserialize(StringRef Text, Job &Value) { return fromYaml(Text, Value); }

Error deserialize(StringRef Text, JobResult &Value) {
  const auto [Yaml, Bundle] = Text.split('\0');
  Value.Bundle = Bundle;
  // The parser wants a null after its input.
  return fromYaml(Yaml.str(), Value);
}

} // namespace awaitlint::cli
