//===--- Verification.cpp - Finds the names in a model that match nothing -===//

#include "checks/model/Verification.h"
#include "checks/model/DeclLookup.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringExtras.h"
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
  if (!Seen.insert(Class.getCanonicalDecl()).second)
    return;
  // Some members and bases show only in a specialization.
  if (const ClassTemplateDecl *Template = Class.getDescribedClassTemplate()) {
    SmallVector<ClassTemplatePartialSpecializationDecl *> Partial;
    Template->getPartialSpecializations(Partial);
    for (const CXXRecordDecl *Each : Partial)
      addMembers(*Each, Owner, Seen);
    for (const CXXRecordDecl *Each : Template->specializations())
      addMembers(*Each, Owner, Seen);
  }
  const CXXRecordDecl *Definition = Class.getDefinition();
  if (!Definition)
    return;
  for (const Decl *Member : Definition->decls())
    if (const Decl *Method = patternOf(Member);
        isa_and_present<CXXMethodDecl, UsingDecl, UnresolvedUsingValueDecl>(
            Method))
      Functions.insert(Owner + "::" +
                       DeclLookup::unqualifiedNameOf(*cast<NamedDecl>(Method)));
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

std::vector<std::string> verifyModel(const Model &Entries, StringRef Files,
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
  std::vector<std::string> Messages;
  std::vector<ModelName> Wanted;
  for (const StringRef File : llvm::split(Files, ',')) {
    const size_t Before = Wanted.size();
    llvm::copy_if(Entries.names(), std::back_inserter(Wanted),
                  [&](const ModelName &Each) {
                    return llvm::sys::path::stem(Each.File) ==
                           llvm::sys::path::stem(File);
                  });
    if (Wanted.size() == Before)
      Messages.push_back(
          llvm::formatv("no model called '{0}' applies to this file", File));
  }
  const bool HasAnyInSight = llvm::any_of(Wanted, [&](const ModelName &Each) {
    return llvm::any_of(Each.Spellings, IsInSight);
  });
  for (const ModelName &Each : Wanted) {
    const llvm::StringSet<> &Known =
        Each.IsType ? Declared.Types : Declared.Functions;
    if (llvm::any_of(Each.Spellings,
                     [&](StringRef Name) { return Known.contains(Name); }))
      continue;
    const auto Likely = llvm::find_if(Each.Spellings, IsInSight);
    // It describes a copy of the library in a namespace that isn't in use.
    if (Likely == Each.Spellings.end() && HasAnyInSight &&
        StringRef(Each.Spellings.front()).contains("::"))
      continue;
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
