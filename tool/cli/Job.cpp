//===--- Job.cpp - What a worker is given and gives back ------------------===//

#include "tool/cli/Job.h"
#include "clang/Tooling/DiagnosticsYaml.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/YAMLTraits.h"

using namespace llvm;

template <> struct yaml::MappingTraits<awaitlint::Job> {
  static void mapping(IO &Io, awaitlint::Job &Job) {
    Io.mapRequired("Directory", Job.Command.Directory);
    Io.mapRequired("File", Job.Command.Filename);
    Io.mapRequired("Arguments", Job.Command.CommandLine);

    // clang-tidy keeps its mapping private, so the options travel as text.
    std::string Text = clang::tidy::configurationAsText(Job.Options);
    Io.mapRequired("Options", Text);
    if (Io.outputting())
      return;
    if (auto Options = clang::tidy::parseConfiguration({Text, "Options"}))
      Job.Options = std::move(*Options);
    else
      Io.setError("invalid options");
  }
};

template <> struct yaml::MappingTraits<awaitlint::JobResult> {
  static void mapping(IO &Io, awaitlint::JobResult &Result) {
    Io.mapRequired("Findings", Result.Findings);
    Io.mapRequired("Failures", Result.Failures);
  }
};

namespace awaitlint {

template <typename T> static Error writeYaml(StringRef Path, T &Value) {
  std::error_code Code;
  raw_fd_ostream Stream(Path, Code);
  if (Code)
    return createFileError(Path, Code);
  yaml::Output Output(Stream);
  Output << Value;
  Stream.close();

  Code = Stream.error();
  Stream.clear_error();
  return Code ? createFileError(Path, Code) : Error::success();
}

template <typename T> static Expected<T> readYaml(StringRef Path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> File =
      MemoryBuffer::getFileOrSTDIN(Path);
  if (!File)
    return createFileError(Path, File.getError());
  // It would read as a result with nothing to report.
  if ((*File)->getBufferSize() == 0)
    return createFileError(Path, createStringError("the file is empty"));

  T Value;
  yaml::Input Input((*File)->getMemBufferRef());
  Input >> Value;
  if (Input.error())
    return createFileError(Path, Input.error());
  return Value;
}

Error writeJob(StringRef Path, Job Value) { return writeYaml(Path, Value); }

Expected<Job> readJob(StringRef Path) { return readYaml<Job>(Path); }

Error writeJobResult(StringRef Path, JobResult Value) {
  return writeYaml(Path, Value);
}

Expected<JobResult> readJobResult(StringRef Path) {
  return readYaml<JobResult>(Path);
}

} // namespace awaitlint
