//===--- ModelFile.cpp - Reads model files and annotations ----------------===//

#include "checks/model/ModelFile.h"
#include "checks/model/Keywords.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/YAMLTraits.h"

using namespace awaitlint;
using llvm::yaml::IO;

LLVM_YAML_IS_SEQUENCE_VECTOR(Advice)
LLVM_YAML_IS_SEQUENCE_VECTOR(PairFact)
LLVM_YAML_IS_SEQUENCE_VECTOR(TypeEntry)
LLVM_YAML_IS_SEQUENCE_VECTOR(FunctionEntry)
LLVM_YAML_IS_SEQUENCE_VECTOR(FixEntry)
LLVM_YAML_IS_DOCUMENT_LIST_VECTOR(ModelFile)

namespace {

constexpr unsigned CurrentVersion = 1;

constexpr llvm::StringRef Placeholders[] = {"args",   "front", "last",  "scope",
                                            "callee", "work",  "lambda"};

struct FormatVersion {
  unsigned Number = 0;
};

struct ParseContext {
  bool IsAnnotation = false;
  std::string FirstError;
};

} // namespace

static bool isAnnotation(const IO &Yaml) {
  return static_cast<const ParseContext *>(Yaml.getContext())->IsAnnotation;
}

static void mapNames(IO &Yaml, std::vector<std::string> &Names) {
  if (isAnnotation(Yaml))
    return;
  std::string Name;
  Yaml.mapOptional("names", Names);
  Yaml.mapOptional("name", Name);
  if (!Name.empty())
    Names.push_back(Name);
}

static std::string validateNames(const IO &Yaml,
                                 const std::vector<std::string> &Names) {
  if (Names.empty() && !isAnnotation(Yaml))
    return "an entry needs 'name' or 'names'";
  for (const llvm::StringRef Name : Names)
    if (Name.empty() || (!Name.contains("operator") &&
                         Name.find_first_of("<>(), ") != llvm::StringRef::npos))
      return llvm::formatv("'{0}' is not a plain qualified name: leave out "
                           "template arguments and parameters",
                           Name);
  return "";
}

static void mapOperation(IO &Yaml, FunctionEntry &Entry) {
  Yaml.mapOptional("object", Entry.Object);
  Yaml.mapOptional("grade", Entry.Grade);
  Yaml.mapOptional("buffer", Entry.Buffer);
  Yaml.mapOptional("borrows", Entry.Borrows);
  Yaml.mapOptional("copies", Entry.Copies);
  Yaml.mapOptional("direction", Entry.Flow);
  Yaml.mapOptional("input", Entry.Input);
  Yaml.mapOptional("takes", Entry.Takes);
  Yaml.mapOptional("gives", Entry.Gives);
  Yaml.mapOptional("family", Entry.Family);
  Yaml.mapOptional("synchronous", Entry.Synchronous);
  Yaml.mapOptional("sleeps", Entry.Sleeps);
  Yaml.mapOptional("resumable", Entry.Resumable);
  Yaml.mapOptional("locks", Entry.Locks);
  Yaml.mapOptional("shared", Entry.IsShared);
  Yaml.mapOptional("lane", Entry.Lane);
  Yaml.mapOptional("fails", Entry.Fails);
  Yaml.mapOptional("last-sender", Entry.NeedsLastSender);
  Yaml.mapOptional("readies", Entry.Readies);
  Yaml.mapOptional("ready", Entry.IsReady);
  Yaml.mapOptional("hops", Entry.Hops);
  Yaml.mapOptional("executor", Entry.Executor);
  Yaml.mapOptional("bypasses", Entry.Bypasses);
}

static void mapCombinator(IO &Yaml, FunctionEntry &Entry) {
  Yaml.mapOptional("work", Entry.Work);
  Yaml.mapOptional("consumes", Entry.Consumes);
  Yaml.mapOptional("losers", Entry.Losers);
  Yaml.mapOptional("lent", Entry.Lent, Entry.Losers);
  Yaml.mapOptional("lent-lazy", Entry.LentLazy, Entry.Lent);
  Yaml.mapOptional("results", Entry.Results);
  Yaml.mapOptional("outcome", Entry.Outcome);
  Yaml.mapOptional("pairs", Entry.Pairs);
  Yaml.mapOptional("awaits-success", Entry.AwaitsSuccess);
  Yaml.mapOptional("code", Entry.Code);
  Yaml.mapOptional("throws", Entry.Throws);
}

namespace llvm::yaml {

template <HasKeywords Enum> struct ScalarTraits<Enum> {
  static void output(const Enum &Value, void *, raw_ostream &OS) {
    OS << keyword(Value);
  }
  static StringRef input(StringRef Word, void *, Enum &Value) {
    const auto *Found = find(Keywords<Enum>, std::string_view(Word));
    if (Found == Keywords<Enum>.end()) {
      static const std::string Expected =
          "expected one of: " + join(Keywords<Enum>, ", ");
      return Expected;
    }
    Value = static_cast<Enum>(Found - Keywords<Enum>.begin());
    return {};
  }
  static QuotingType mustQuote(StringRef) { return QuotingType::None; }
};

template <> struct ScalarTraits<ArgumentRef> {
  static void output(const ArgumentRef &Ref, void *, raw_ostream &OS) {
    if (Ref.From == ArgumentRef::Position)
      OS << Ref.Index;
    else
      OS << (Ref.From == ArgumentRef::This ? "this" : "last");
  }
  static StringRef input(StringRef Word, void *, ArgumentRef &Ref) {
    if (Word == "this")
      Ref.From = ArgumentRef::This;
    else if (Word == "last")
      Ref.From = ArgumentRef::Last;
    else if (to_integer(Word, Ref.Index, 10))
      Ref.From = ArgumentRef::Position;
    else
      return "expected 'this', 'last' or an argument's position from 0";
    return {};
  }
  static QuotingType mustQuote(StringRef) { return QuotingType::None; }
};

template <> struct ScalarTraits<FormatVersion> {
  static void output(const FormatVersion &Version, void *, raw_ostream &OS) {
    OS << Version.Number;
  }
  static StringRef input(StringRef Word, void *, FormatVersion &Version) {
    if (!to_integer(Word, Version.Number) || Version.Number != CurrentVersion)
      return "this awaitlint reads models of version 1";
    return {};
  }
  static QuotingType mustQuote(StringRef) { return QuotingType::None; }
};

template <> struct MappingTraits<Advice> {
  static void mapping(IO &Yaml, Advice &Value) {
    Yaml.mapOptional("for", Value.For);
    Yaml.mapOptional("needs", Value.Needs);
    Yaml.mapRequired("text", Value.Text);
    Yaml.mapOptional("lends", Value.Lends);
    Yaml.mapOptional("resumes", Value.Resumes);
  }
};

template <> struct MappingTraits<PairFact> {
  static void mapping(IO &Yaml, PairFact &Value) {
    Yaml.mapRequired("operand", Value.Operand);
    Yaml.mapRequired("rival", Value.Rival);
    Yaml.mapRequired("loses", Value.Loses);
  }
};

// Each role maps only its own keys, so that a key of another is an error.

template <> struct MappingTraits<TypeEntry> {
  static void mapping(IO &Yaml, TypeEntry &Entry) {
    mapNames(Yaml, Entry.Names);
    Yaml.mapRequired("role", Entry.Role);
    Yaml.mapOptional("closed-by", Entry.Closer);
    if (Entry.Role == TypeRole::Task) {
      Yaml.mapOptional("start", Entry.Task.Start);
      Yaml.mapOptional("await", Entry.Task.Await);
      Yaml.mapOptional("drop", Entry.Task.Drop);
      Yaml.mapOptional("unlisted", Entry.Task.Unlisted);
      Yaml.mapOptional("sharded", Entry.Task.IsSharded);
      Yaml.mapOptional("sticky", Entry.Task.IsSticky);
      Yaml.mapOptional("swallows", Entry.Task.Swallows);
      Yaml.mapOptional("advice", Entry.Advices);
    } else if (Entry.Role == TypeRole::Group) {
      Yaml.mapOptional("retains", Entry.Retains);
    } else if (Entry.Role == TypeRole::Container) {
      Yaml.mapOptional("keeps", Entry.Keeps);
      Yaml.mapOptional("keyed", Entry.IsKeyed);
    } else if (Entry.Role == TypeRole::DeadlineToken) {
      Yaml.mapRequired("code", Entry.Code);
      Yaml.mapRequired("throws", Entry.Throws);
      Yaml.mapOptional("advice", Entry.Advices);
    }
  }
  static std::string validate(IO &Yaml, TypeEntry &Entry) {
    return validateNames(Yaml, Entry.Names);
  }
};

template <> struct MappingTraits<FunctionEntry> {
  static void mapping(IO &Yaml, FunctionEntry &Entry) {
    mapNames(Yaml, Entry.Names);
    Yaml.mapRequired("role", Entry.Role);
    if (!isAnnotation(Yaml)) {
      Yaml.mapOptional("of", Entry.Of);
      Yaml.mapOptional("with", Entry.With);
      Yaml.mapOptional("and-with", Entry.AndWith);
      Yaml.mapOptional("arity", Entry.Arity);
      Yaml.mapOptional("extern-c", Entry.IsExternC);
      Yaml.mapOptional("given", Entry.Runs);
      Yaml.mapOptional("specialized", Entry.Specialized);
    }
    Yaml.mapOptional("advice", Entry.Advices);
    Yaml.mapOptional("blocks", Entry.Blocks,
                     Entry.Role == FunctionRole::Blocks);
    Yaml.mapOptional("joins", Entry.Joins);
    Yaml.mapOptional("expires", Entry.Expires);
    switch (Entry.Role) {
    case FunctionRole::Operation:
      mapOperation(Yaml, Entry);
      break;
    case FunctionRole::Join:
      Yaml.mapOptional("fail-fast", Entry.FailFast);
      [[fallthrough]];
    case FunctionRole::Race:
    case FunctionRole::Timeout:
      mapCombinator(Yaml, Entry);
      break;
    case FunctionRole::Spawn:
      Yaml.mapOptional("handler", Entry.Handler);
      Yaml.mapOptional("group", Entry.Group);
      Yaml.mapOptional("start", Entry.Start);
      Yaml.mapOptional("inline", Entry.IsInline);
      Yaml.mapOptional("dispatches", Entry.Dispatches);
      Yaml.mapOptional("swallows", Entry.Swallows);
      Yaml.mapOptional("consumes", Entry.Consumes);
      Yaml.mapOptional("keeps", Entry.Keeps, true);
      Yaml.mapOptional("borrows", Entry.Borrows);
      Yaml.mapOptional("lends", Entry.Lends);
      Yaml.mapOptional("work", Entry.Work);
      break;
    case FunctionRole::Adapter:
      Yaml.mapOptional("guard", Entry.Guard);
      Yaml.mapOptional("wraps", Entry.Wraps);
      Yaml.mapOptional("consumes", Entry.Consumes);
      Yaml.mapOptional("start", Entry.Start);
      Yaml.mapOptional("inert", Entry.IsInert);
      Yaml.mapOptional("hops", Entry.Hops);
      Yaml.mapOptional("losers", Entry.Losers);
      Yaml.mapOptional("synchronous", Entry.Synchronous);
      [[fallthrough]];
    case FunctionRole::Bundle:
      Yaml.mapOptional("work", Entry.Work);
      break;
    case FunctionRole::Reap:
      Yaml.mapOptional("takes", Entry.Takes);
      Yaml.mapOptional("object", Entry.Object);
      break;
    case FunctionRole::Invoke:
      Yaml.mapOptional("work", Entry.Work);
      Yaml.mapOptional("keeps", Entry.Keeps);
      Yaml.mapOptional("lends", Entry.Lends);
      break;
    case FunctionRole::Chain:
      Yaml.mapRequired("work", Entry.Work);
      Yaml.mapOptional("after", Entry.After);
      Yaml.mapOptional("on-failure", Entry.OnFailure);
      Yaml.mapOptional("always", Entry.RunsAlways);
      Yaml.mapOptional("concurrent", Entry.IsConcurrent);
      Yaml.mapOptional("borrows", Entry.Borrows);
      Yaml.mapOptional("keeps", Entry.Keeps, true);
      Yaml.mapOptional("lends", Entry.Lends);
      Yaml.mapOptional("takes", Entry.Takes);
      Yaml.mapOptional("locks", Entry.Locks);
      Yaml.mapOptional("shared", Entry.IsShared);
      Yaml.mapOptional("object", Entry.Object);
      break;
    case FunctionRole::Repeat:
      Yaml.mapRequired("work", Entry.Work);
      Yaml.mapOptional("until", Entry.Until);
      Yaml.mapOptional("rounds", Entry.Rounds);
      Yaml.mapOptional("limit", Entry.Limit);
      Yaml.mapOptional("concurrent", Entry.IsConcurrent);
      Yaml.mapOptional("keeps", Entry.Keeps, true);
      Yaml.mapOptional("borrows", Entry.Borrows);
      break;
    case FunctionRole::Close:
      Yaml.mapOptional("fails", Entry.Fails);
      Yaml.mapOptional("object", Entry.Object);
      break;
    case FunctionRole::Unlock:
      Yaml.mapOptional("restores", Entry.Restores);
      Yaml.mapOptional("object", Entry.Object);
      break;
    case FunctionRole::Content:
    case FunctionRole::Get:
      Yaml.mapOptional("checked", Entry.Checked);
      Yaml.mapOptional("object", Entry.Object);
      break;
    case FunctionRole::Blocks:
      Yaml.mapOptional("host", Entry.Host);
      Yaml.mapOptional("object", Entry.Object);
      break;
    case FunctionRole::Lacks:
      Yaml.mapOptional("must-take", Entry.MustTake);
      Yaml.mapOptional("object", Entry.Object);
      break;
    case FunctionRole::TryLock:
      Yaml.mapOptional("success", Entry.Success);
      [[fallthrough]];
    default:
      Yaml.mapOptional("object", Entry.Object);
    }
  }
  static std::string validate(IO &Yaml, FunctionEntry &Entry) {
    if (Entry.Grade == CancelGrade::Buffered && !Entry.Buffer)
      return "'grade: buffered' needs 'buffer'";
    if (Entry.Outcome == OutcomeForm::Throws && Entry.Throws.empty())
      return "'outcome: throws' needs 'throws'";
    if (Entry.OnFailure && !Entry.After)
      return "'on-failure' needs 'after'";
    if (Entry.Role == FunctionRole::Spawn && !Entry.Keeps && !Entry.Work)
      return "'keeps: false' needs 'work'";
    return validateNames(Yaml, Entry.Names);
  }
};

template <> struct MappingTraits<FixEntry> {
  static void mapping(IO &Yaml, FixEntry &Entry) {
    Yaml.mapRequired("kind", Entry.Kind);
    Yaml.mapOptional("of", Entry.Of);
    Yaml.mapOptional("in", Entry.In);
    Yaml.mapOptional("arity", Entry.Arity);
    Yaml.mapRequired("write", Entry.Write);
    Yaml.mapOptional("with-status", Entry.WithStatus);
  }
  static std::string validate(IO &, FixEntry &Entry) {
    if (Entry.Of.empty() &&
        (Entry.Kind != FixKind::Closure || Entry.In.empty()))
      return "this fix needs 'of'";
    std::string Mistake;
    fillPlaceholders(Entry.Write + Entry.WithStatus, [&](StringRef Name) {
      if (!Name.starts_with('@') && !is_contained(Placeholders, Name))
        Mistake = formatv("unknown placeholder '{0}'; expected '@' and a name, "
                          "or one of: {1}",
                          Name, join(ArrayRef(Placeholders), ", "));
      return "";
    });
    return Mistake;
  }
};

template <> struct MappingTraits<ModelFile> {
  static void mapping(IO &Yaml, ModelFile &File) {
    FormatVersion Version;
    Yaml.mapRequired("version", Version);
    Yaml.mapOptional("namespaces", File.Namespaces);
    Yaml.mapOptional("needs", File.Needs);
    Yaml.mapOptional("opaque", File.Opaque);
    Yaml.mapOptional("types", File.Types);
    Yaml.mapOptional("functions", File.Functions);
    Yaml.mapOptional("fixes", File.Fixes);
  }
};

} // namespace llvm::yaml

static void keepFirstError(const llvm::SMDiagnostic &Diag, void *Opaque) {
  auto &Context = *static_cast<ParseContext *>(Opaque);
  if (!Context.FirstError.empty())
    return;
  if (!Context.IsAnnotation)
    Context.FirstError =
        llvm::formatv("{0}:{1}:{2}: ", Diag.getFilename(), Diag.getLineNo(),
                      Diag.getColumnNo() + 1);
  Context.FirstError += Diag.getMessage();
}

template <typename T>
static llvm::Error parse(llvm::MemoryBufferRef Buffer, bool IsAnnotation,
                         T &Value) {
  ParseContext Context{IsAnnotation, ""};
  llvm::yaml::Input Yaml(Buffer, &Context, keepFirstError, &Context);
  Yaml >> Value;
  if (!Context.FirstError.empty())
    return llvm::createStringError(Context.FirstError);
  if (Yaml.error())
    return llvm::createFileError(Buffer.getBufferIdentifier(), Yaml.error());
  return llvm::Error::success();
}

llvm::Expected<std::vector<ModelFile>>
awaitlint::parseModelFile(llvm::MemoryBufferRef Buffer) {
  std::vector<ModelFile> Documents;
  if (llvm::Error Failure = parse(Buffer, /*IsAnnotation=*/false, Documents))
    return Failure;
  if (Documents.empty())
    return llvm::createStringError(Buffer.getBufferIdentifier() +
                                   ":1:1: missing required key 'version'");
  return Documents;
}

llvm::Error awaitlint::parseAnnotation(llvm::StringRef Text, TypeEntry &Entry) {
  return parse({Text, "annotation"}, /*IsAnnotation=*/true, Entry);
}

llvm::Error awaitlint::parseAnnotation(llvm::StringRef Text,
                                       FunctionEntry &Entry) {
  return parse({Text, "annotation"}, /*IsAnnotation=*/true, Entry);
}

std::string awaitlint::fillPlaceholders(
    llvm::StringRef Code,
    llvm::function_ref<std::string(llvm::StringRef)> Fill) {
  std::string Result;
  while (Code.contains('{')) {
    const auto [Before, Rest] = Code.split('{');
    const auto [Name, After] = Rest.split('}');
    Result += Before.str() + Fill(Name);
    Code = After;
  }
  return Result + Code.str();
}
