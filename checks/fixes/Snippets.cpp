//===--- Snippets.cpp - The code that a model gives for a fix -------------===//

#include "checks/fixes/Snippets.h"
#include "checks/model/ModelFile.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace awaitlint {

/// The value of a list with no arguments, which takes its comma with it.
static constexpr llvm::StringLiteral NoArguments = "\1";

std::vector<std::string> namesOf(const CallExpr &Call) {
  const CallSignature Signature = signatureOf(Call);
  if (!Signature.Callee)
    return {};
  if (Signature.FunctionObject)
    return {DeclLookup::nameOf(*Signature.FunctionObject)};
  if (!Signature.ObjectClass)
    return {DeclLookup::nameOf(*Signature.Callee)};
  std::vector<std::string> Names =
      DeclLookup::lineageOf(*Signature.ObjectClass);
  for (std::string &Name : Names)
    Name += "::" + DeclLookup::unqualifiedNameOf(*Signature.Callee);
  return Names;
}

SnippetQuery describeCall(FixKind Kind, const CallExpr &Call,
                          const WrittenBody &Body, Patch &Edits) {
  const SmallVector<const Expr *> Arguments = writtenArguments(Call);
  SnippetQuery Query{Kind, Call.getBeginLoc(), namesOf(Call),
                     Body.Decl.getReturnType()};
  Query.Arity = Arguments.size();
  const auto List = [&](ArrayRef<const Expr *> Part) {
    return Part.empty() ? ""
                        : Edits.text({Part.front()->getBeginLoc(),
                                      Part.back()->getEndLoc()});
  };
  Query.Values["args"] = List(Arguments);
  if (!Arguments.empty()) {
    Query.TakesStatus =
        Body.Roles.roleOf(Arguments.back()->getType()) == TypeRole::Status;
    Query.Values["front"] = List(ArrayRef(Arguments).drop_back());
    Query.Values["last"] = List(Arguments.back());
  }

  const Expr *Callee = Call.getCallee()->IgnoreParenImpCasts();
  const auto *Member = dyn_cast<MemberExpr>(Callee);
  if (!isa<CXXOperatorCallExpr>(Call) && (Member || isa<DeclRefExpr>(Callee))) {
    const SourceLocation NameLoc =
        Member ? Member->getMemberLoc()
               : cast<DeclRefExpr>(Callee)->getLocation();
    const StringRef Name = Edits.text(NameLoc);
    Query.Values["callee"] = Name;
    Query.Values["scope"] =
        Edits.text({Call.getBeginLoc(), NameLoc}).drop_back(Name.size());
  }
  if (Member && !Member->isArrow())
    Query.Values["work"] = Edits.operand(*Member->getBase());
  else if (!Member && !Arguments.empty())
    Query.Values["work"] = Edits.operand(*Arguments.front());
  return Query;
}

/// A task with another executor or allocator takes other operands.
static bool hasDefaultSettings(const CXXRecordDecl &Task) {
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Task);
  return !Instance ||
         llvm::all_of(Instance->getTemplateArgs().asArray().drop_front(),
                      std::mem_fn(&TemplateArgument::getIsDefaulted));
}

static bool fits(const FixEntry &Entry, const SnippetQuery &Query) {
  const CXXRecordDecl *Task =
      Query.Task.isNull() ? nullptr : classOf(Query.Task);
  return Entry.Kind == Query.Kind &&
         Entry.Arity.value_or(Query.Arity) == Query.Arity &&
         (Entry.Of.empty() || llvm::any_of(Query.Names,
                                           [&](const std::string &Name) {
                                             return llvm::is_contained(Entry.Of,
                                                                       Name);
                                           })) &&
         (Entry.In.empty() ||
          (Task && llvm::is_contained(Entry.In, DeclLookup::nameOf(*Task)) &&
           hasDefaultSettings(*Task)));
}

/// The shortest spelling of \p Name at \p Loc, if it is declared by then.
static std::optional<std::string> spell(StringRef Name, SourceLocation Loc,
                                        const WrittenBody &Body) {
  const NamedDecl *Wanted = DeclLookup::findDecl(Body.Context, Name);
  if (!Wanted || !Body.isBefore(Wanted->getCanonicalDecl()->getLocation(), Loc))
    return std::nullopt;
  StringRef Shortest = Name;
  for (StringRef Rest = Name; Rest = Rest.split("::").second, !Rest.empty();) {
    const auto *Alias =
        Body.Context.getTranslationUnitDecl()
            ->lookup(&Body.Context.Idents.get(Rest.split("::").first))
            .find_first<NamespaceAliasDecl>();
    if (Alias && Body.isBefore(Alias->getCanonicalDecl()->getLocation(), Loc) &&
        DeclLookup::findDecl(Body.Context, Rest) == Wanted)
      Shortest = Rest;
  }
  return Shortest.str();
}

static std::optional<std::string>
expand(StringRef Code, const SnippetQuery &Query, const WrittenBody &Body) {
  bool IsComplete = !Code.empty();
  std::string Text = fillPlaceholders(Code, [&](StringRef Name) {
    std::optional<std::string> Value;
    if (Name.consume_front("@"))
      Value = spell(Name, Query.Loc, Body);
    else if (Query.Values.contains(Name))
      Value = Query.Values.at(Name);
    IsComplete &= Value.has_value();
    return Value == "" && (Name == "args" || Name == "front")
               ? NoArguments.str()
               : Value.value_or("");
  });
  for (const std::string &Gap :
       {NoArguments.str() + ", ", ", " + NoArguments.str(), NoArguments.str()})
    for (size_t At = Text.find(Gap); At != std::string::npos;
         At = Text.find(Gap))
      Text.erase(At, Gap.size());
  return IsComplete ? std::optional(Text) : std::nullopt;
}

std::optional<std::string> findSnippet(const SnippetQuery &Query,
                                       const WrittenBody &Body) {
  for (const FixEntry &Entry : llvm::reverse(Body.Roles.lookup().fixes()))
    if (fits(Entry, Query))
      if (std::optional<std::string> Text = expand(
              Query.TakesStatus ? Entry.WithStatus : Entry.Write, Query, Body))
        return Text;
  return std::nullopt;
}

} // namespace awaitlint
