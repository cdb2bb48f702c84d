//===--- Model.cpp - The entries of all model files, by name --------------===//

#include "checks/model/Model.h"
#include "checks/model/Keywords.h"
#include "checks/model/ModelFile.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace awaitlint {

/// The name and the text of each file in libraries/.
static constexpr std::pair<const char *, const char *> BuiltinModels[] = {
#include "BuiltinModels.inc"
};

static std::string memberKey(TypeRole Of, llvm::StringRef Name) {
  return (llvm::Twine(keyword(Of)) + " " + Name).str();
}

static void qualify(std::string &Name, llvm::StringRef Namespace) {
  if (Name.starts_with("::"))
    Name.erase(0, 2);
  else if (!Name.empty() && !Namespace.empty())
    Name = (Namespace + "::" + Name).str();
}

template <typename Entry>
static void resolveReferences(Entry &Value, llvm::StringRef Namespace,
                              Model::NameTest IsDeclared) {
  qualify(Value.Code, Namespace);
  qualify(Value.Throws, Namespace);
  for (Advice &WayOut : Value.Advices)
    qualify(WayOut.Needs, Namespace);
  llvm::erase_if(Value.Advices, [&](const Advice &WayOut) {
    return IsDeclared && !WayOut.Needs.empty() && !IsDeclared(WayOut.Needs);
  });
}

std::vector<std::pair<llvm::StringRef, llvm::StringRef>> Model::builtins() {
  std::vector<std::pair<llvm::StringRef, llvm::StringRef>> All;
  for (const auto &[Name, Text] : BuiltinModels) {
    const llvm::StringRef Line = llvm::StringRef(Text).split('\n').first;
    All.emplace_back(llvm::sys::path::stem(Name),
                     Line.ltrim("# ").split(". ").first.rtrim('.'));
  }
  return All;
}

/// A language server loads the models after each edit, so they are parsed once.
static llvm::ArrayRef<std::vector<ModelFile>> parsedBuiltins() {
  static const auto Parsed = [] {
    std::vector<std::vector<ModelFile>> All;
    for (const auto &[Name, Text] : BuiltinModels)
      All.push_back(
          llvm::ExitOnError("awaitlint: error: ", /*DefaultErrorExitCode=*/2)(
              parseModelFile({Text, Name})));
    return All;
  }();
  return Parsed;
}

llvm::Expected<std::unique_ptr<Model>>
Model::load(llvm::ArrayRef<std::string> Files, NameTest IsDeclared,
            llvm::ArrayRef<std::string> Without) {
  for (const std::string &Name : Without)
    if (!llvm::is_contained(llvm::make_first_range(builtins()), Name))
      return llvm::createStringError("there is no built-in model called '" +
                                     Name + "'; see --list-models");
  auto Result = std::make_unique<Model>();
  for (const auto &[Builtin, Documents] :
       llvm::zip_equal(BuiltinModels, parsedBuiltins()))
    if (!llvm::is_contained(Without, llvm::sys::path::stem(Builtin.first)))
      for (const ModelFile &Each : Documents)
        Result->add(Each, Builtin.first, IsDeclared);
  for (const std::string &File : Files) {
    auto Buffer = llvm::MemoryBuffer::getFile(File, /*IsText=*/true);
    if (!Buffer)
      return llvm::createFileError(File, Buffer.getError());
    auto Documents = parseModelFile(**Buffer);
    if (!Documents)
      return Documents.takeError();
    for (const ModelFile &Each : *Documents)
      Result->add(Each, File, IsDeclared);
  }
  return Result;
}

void Model::add(const ModelFile &File, llvm::StringRef Path,
                NameTest IsDeclared) {
  const std::vector<std::string> Scopes =
      File.Namespaces.empty() ? std::vector<std::string>(1) : File.Namespaces;
  const auto HasMarker = [&](const std::string &Namespace) {
    std::string Marker = File.Needs;
    qualify(Marker, Namespace);
    return IsDeclared(Marker);
  };
  if (!File.Needs.empty() && IsDeclared && llvm::none_of(Scopes, HasMarker))
    return;
  Opaque.insert_range(File.Opaque);
  llvm::append_range(Namespaces[llvm::sys::path::stem(Path)], Scopes);
  const auto List = [&](const std::string &Name, bool IsType) {
    ModelName &Added = Names.emplace_back();
    Added.File = Path;
    Added.IsType = IsType;
    for (const std::string &Namespace : Scopes)
      qualify(Added.Spellings.emplace_back(Name), Namespace);
  };
  for (const TypeEntry &Entry : File.Types)
    for (const std::string &Name : Entry.Names)
      List(Name, /*IsType=*/true);
  for (const FunctionEntry &Entry : File.Functions)
    for (const std::string &Name : Entry.Names)
      if (!Entry.Of)
        List(Name, /*IsType=*/false);
  for (const std::string &Namespace : Scopes) {
    for (const TypeEntry &Entry : File.Types)
      add(Entry, Namespace, IsDeclared);
    for (const FunctionEntry &Entry : File.Functions)
      add(Entry, Namespace, IsDeclared);
    for (const FixEntry &Entry : File.Fixes)
      add(Entry, Namespace);
  }
}

void Model::add(TypeEntry Entry, llvm::StringRef Namespace,
                NameTest IsDeclared) {
  TypeEntry &Added = Types.emplace_back(std::move(Entry));
  resolveReferences(Added, Namespace, IsDeclared);
  for (std::string &Name : Added.Names) {
    qualify(Name, Namespace);
    TypesByName[Name] = &Added;
  }
}

void Model::add(FunctionEntry Entry, llvm::StringRef Namespace,
                NameTest IsDeclared) {
  FunctionEntry &Added = Functions.emplace_back(std::move(Entry));
  resolveReferences(Added, Namespace, IsDeclared);
  qualify(Added.With, Namespace);
  qualify(Added.AndWith, Namespace);
  qualify(Added.Specialized, Namespace);
  for (std::string &Name : Added.Names) {
    if (Added.Of)
      Name = memberKey(*Added.Of, Name);
    else
      qualify(Name, Namespace);
    auto &Overloads = FunctionsByName[Name];
    Overloads.insert(Overloads.begin(), &Added);
  }
}

void Model::add(FixEntry Entry, llvm::StringRef Namespace) {
  for (std::string &Name : llvm::concat<std::string>(Entry.Of, Entry.In))
    qualify(Name, Namespace);
  const auto Qualify = [&](llvm::StringRef Written) {
    const bool IsDeclaration = Written.consume_front("@");
    std::string Name = Written.str();
    if (IsDeclaration)
      qualify(Name, Namespace);
    return (IsDeclaration ? "{@" : "{") + Name + "}";
  };
  for (std::string *Code : {&Entry.Write, &Entry.WithStatus})
    *Code = fillPlaceholders(*Code, Qualify);
  Fixes.push_back(std::move(Entry));
}

llvm::ArrayRef<const FunctionEntry *>
Model::findFunction(llvm::StringRef Name) const {
  const auto Found = FunctionsByName.find(Name);
  if (Found == FunctionsByName.end())
    return {};
  return Found->second;
}

llvm::ArrayRef<const FunctionEntry *>
Model::findMember(TypeRole Of, llvm::StringRef Name) const {
  return findFunction(memberKey(Of, Name));
}

} // namespace awaitlint
