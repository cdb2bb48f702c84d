//===--- Verification.cpp - Finds the names in a model that match nothing -===//

#include "checks/model/Verification.h"
#include "checks/model/DeclLookup.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace awaitlint {

namespace {

/// Every name that an entry could match. An alias is none.
class Declarations {
public:
  void addScope(const DeclContext &Scope);

  llvm::StringSet<> Types;
  llvm::StringSet<> Functions;

private:
  void addMembers(const CXXRecordDecl &Class, const std::string &Owner,
                  llvm::SmallPtrSetImpl<const Decl *> &Seen);
};

} // namespace

static const Decl *patternOf(const Decl *D) {
  if (const auto *Friend = dyn_cast<FriendDecl>(D))
    D = Friend->getFriendDecl();
  const auto *Template = dyn_cast_if_present<TemplateDecl>(D);
  return Template ? Template->getTemplatedDecl() : D;
}

void Declarations::addScope(const DeclContext &Scope) {
  for (const Decl *Written : Scope.decls()) {
    const Decl *Each = patternOf(Written);
    if (isa_and_present<NamespaceDecl, LinkageSpecDecl, ExportDecl>(Each)) {
      addScope(*cast<DeclContext>(Each));
    } else if (isa_and_present<FunctionDecl, VarDecl>(Each)) {
      Functions.insert(DeclLookup::nameOf(*cast<NamedDecl>(Each)));
    } else if (const auto *Class = dyn_cast_if_present<CXXRecordDecl>(Each);
               Class && !Class->isInjectedClassName()) {
      const std::string Name = DeclLookup::nameOf(*Class);
      Types.insert(Name);
      llvm::SmallPtrSet<const Decl *, 4> Seen;
      addMembers(*Class, Name, Seen);
      if (!isa<FriendDecl>(Written))
        addScope(*Class);
    }
  }
}

/// A member also goes by the name of each class that inherits it.
void Declarations::addMembers(const CXXRecordDecl &Class,
                              const std::string &Owner,
                              llvm::SmallPtrSetImpl<const Decl *> &Seen) {
  const CXXRecordDecl *Definition = Class.getDefinition();
  if (!Definition || !Seen.insert(Definition).second)
    return;
  for (const Decl *Member : Definition->decls())
    if (const auto *Method =
            dyn_cast_if_present<CXXMethodDecl>(patternOf(Member)))
      Functions.insert(Owner + "::" + DeclLookup::unqualifiedNameOf(*Method));
  for (const CXXBaseSpecifier &Base : Definition->bases()) {
    const Decl *Found = Base.getType()->getAsCXXRecordDecl();
    if (const auto *Instance =
            Base.getType()->getAs<TemplateSpecializationType>();
        !Found && Instance && Instance->getTemplateName().getAsTemplateDecl())
      Found = patternOf(Instance->getTemplateName().getAsTemplateDecl());
    if (const auto *Inherited = dyn_cast_if_present<CXXRecordDecl>(Found))
      addMembers(*Inherited, Owner, Seen);
  }
}

std::vector<std::string> verifyModel(const Model &Entries, StringRef File,
                                     ASTContext &Context) {
  Declarations Declared;
  Declared.addScope(*Context.getTranslationUnitDecl());
  // Of a name's spellings, the message gives one whose namespace is there.
  const auto IsInSight = [&](StringRef Name) {
    const StringRef Outermost = Name.split("::").first;
    return !Context.getTranslationUnitDecl()
                ->lookup(&Context.Idents.get(Outermost))
                .empty();
  };
  const auto Wanted = llvm::to_vector(
      llvm::make_filter_range(Entries.names(), [&](const ModelName &Each) {
        return llvm::sys::path::stem(Each.File) == llvm::sys::path::stem(File);
      }));
  if (Wanted.empty())
    return {llvm::formatv("no model called '{0}' applies to this file", File)};

  std::vector<std::string> Messages;
  for (const ModelName &Each : Wanted) {
    const llvm::StringSet<> &Known =
        Each.IsType ? Declared.Types : Declared.Functions;
    if (llvm::any_of(Each.Spellings,
                     [&](StringRef Name) { return Known.contains(Name); }))
      continue;
    const auto Likely = llvm::find_if(Each.Spellings, IsInSight);
    std::string Message = llvm::formatv(
        "{0}: no {1} is declared as '{2}'", Each.File,
        Each.IsType ? "class" : "function",
        Likely == Each.Spellings.end() ? Each.Spellings.front() : *Likely);
    if (!llvm::is_contained(Messages, Message))
      Messages.push_back(std::move(Message));
  }
  return Messages;
}

} // namespace awaitlint
