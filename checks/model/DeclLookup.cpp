//===--- DeclLookup.cpp - Between declarations and model entries ----------===//

#include "checks/model/DeclLookup.h"
#include "checks/model/Classes.h"
#include "checks/model/ModelFile.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace awaitlint {

static constexpr llvm::StringLiteral AnnotationPrefix = "awaitlint ";

Runnable classifyArgument(const Expr &Argument) {
  const QualType Type = Argument.IgnoreUnlessSpelledInSource()->getType();
  const QualType Result = Type.isNull() ? QualType() : resultOfCalling(Type);
  if (Result.isNull())
    return Runnable::Anything;
  return isAsynchronousType(classOf(Result)) ? Runnable::Coroutine
                                             : Runnable::Callable;
}

CallSignature signatureOf(const CallExpr &Call) {
  CallSignature Signature{Call.getDirectCallee()};
  for (const Expr *Argument : Call.arguments())
    if (!Argument->isDefaultArgument())
      Signature.Runs = std::max(Signature.Runs, classifyArgument(*Argument));
  const Expr *Object = nullptr;
  if (const auto *Member = dyn_cast<CXXMemberCallExpr>(&Call))
    Object = Member->getImplicitObjectArgument();
  else if (isa<CXXOperatorCallExpr>(Call) &&
           isa_and_present<CXXMethodDecl>(Signature.Callee))
    Object = Call.getArg(0);
  if (!Object || !Signature.Callee)
    return Signature;
  Object = Object->IgnoreParenBaseCasts();
  const QualType Type = Object->getType();
  Signature.ObjectClass =
      (Type->isPointerType() ? Type->getPointeeType() : Type)
          ->getAsCXXRecordDecl();
  if (const auto *Named = dyn_cast<DeclRefExpr>(Object->IgnoreParenImpCasts());
      Named && Signature.Callee->getOverloadedOperator() == OO_Call)
    if (const auto *Global = dyn_cast<VarDecl>(Named->getDecl());
        Global && Global->isFileVarDecl())
      Signature.FunctionObject = Global;
  return Signature;
}

SourceLocation locationOf(const Expr &Call) {
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Call);
      Operator && Operator->isInfixBinaryOp())
    return Operator->getOperatorLoc();
  return isa<CXXMemberCallExpr>(Call) ? Call.getExprLoc() : Call.getBeginLoc();
}

std::string DeclLookup::unqualifiedNameOf(const NamedDecl &D) {
  if (const auto *Conversion = dyn_cast<CXXConversionDecl>(&D))
    return Conversion->getConversionType()->isBooleanType() ? "operator bool"
                                                            : "operator";
  return D.getNameAsString();
}

std::string DeclLookup::nameOf(const NamedDecl &D) {
  std::string Name = unqualifiedNameOf(D);
  for (const DeclContext *Scope = D.getDeclContext(); Scope;
       Scope = Scope->getParent()) {
    const auto *Named = dyn_cast<NamedDecl>(Scope);
    if (Named && Named->getIdentifier() && !Scope->isInlineNamespace())
      Name = (Named->getName() + "::" + Name).str();
  }
  return Name;
}

/// \p Class and all its bases, the most derived first.
static SmallVector<const CXXRecordDecl *>
classAndBases(const CXXRecordDecl &Class) {
  SmallVector<const CXXRecordDecl *> Classes = {&Class};
  for (size_t Next = 0; Next < Classes.size(); ++Next)
    if (const CXXRecordDecl *Definition = Classes[Next]->getDefinition())
      for (const CXXBaseSpecifier &Base : Definition->bases())
        if (const auto *Found = Base.getType()->getAsCXXRecordDecl();
            Found && !llvm::is_contained(Classes, Found))
          Classes.push_back(Found);
  return Classes;
}

std::vector<std::string> DeclLookup::lineageOf(const CXXRecordDecl &Class) {
  std::vector<std::string> Names;
  for (const CXXRecordDecl *Each : classAndBases(Class))
    Names.push_back(nameOf(*Each));
  return Names;
}

static const AnnotateAttr *findAnnotation(const Decl &D) {
  for (const Decl *Redecl : D.redecls())
    for (const auto *Attr : Redecl->specific_attrs<AnnotateAttr>())
      if (Attr->getAnnotation().starts_with(AnnotationPrefix))
        return Attr;
  // A specialization gets its template's attributes only with its definition.
  if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&D))
    return findAnnotation(
        *Instance->getSpecializedTemplate()->getTemplatedDecl());
  return nullptr;
}

template <typename Entry> static bool parsesAs(StringRef Text) {
  Entry Unused;
  return !llvm::errorToBool(parseAnnotation(Text, Unused));
}

static std::string findMistake(StringRef Text, const Decl &,
                               TypeEntry &Parsed) {
  std::string Mistake = llvm::toString(parseAnnotation(Text, Parsed));
  return !Mistake.empty() && parsesAs<FunctionEntry>(Text)
             ? "this role goes on a function, not on a class"
             : Mistake;
}

static std::string findMistake(StringRef Text, const Decl &D,
                               FunctionEntry &Parsed) {
  if (llvm::Error Failure = parseAnnotation(Text, Parsed)) {
    std::string Mistake = llvm::toString(std::move(Failure));
    return parsesAs<TypeEntry>(Text)
               ? "this role goes on a class, not on a function"
               : Mistake;
  }
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  if (!Function || Function->isTemplateInstantiation() ||
      llvm::any_of(Function->parameters(), [](const ParmVarDecl *Each) {
        return Each->isParameterPack();
      }))
    return "";
  for (const ArgumentRef &Ref :
       {Parsed.Object, Parsed.Buffer, Parsed.Borrows, Parsed.Work,
        Parsed.Handler, Parsed.Group, Parsed.Guard, Parsed.After, Parsed.Until,
        Parsed.Executor, Parsed.Bypasses, Parsed.Host, Parsed.Limit})
    if (Ref.From == ArgumentRef::Position &&
        Ref.Index >= Function->getNumParams())
      return "the function has no parameter at position " +
             std::to_string(Ref.Index) + ", counted from 0";
  return "";
}

template <typename Entry>
const Entry *DeclLookup::annotationOf(const Decl &D,
                                      std::deque<Entry> &Storage) {
  const AnnotateAttr *Attr = findAnnotation(D);
  if (!Attr)
    return nullptr;
  const StringRef Text =
      Attr->getAnnotation().drop_front(AnnotationPrefix.size());
  Entry Parsed;
  const std::string Mistake = findMistake(Text, D, Parsed);
  if (Mistake.empty())
    return &Storage.emplace_back(std::move(Parsed));
  const SourceLocation Loc =
      Context.getSourceManager().getExpansionLoc(Attr->getLocation());
  if (llvm::none_of(Errors, [&](const AnnotationError &Known) {
        return Known.Loc == Loc;
      }))
    Errors.push_back({Loc, "bad awaitlint annotation: " + Mistake});
  return nullptr;
}

void DeclLookup::checkAnnotation(const NamedDecl &D) {
  if (!D.hasAttr<AnnotateAttr>())
    return;
  if (isa<CXXRecordDecl>(D))
    annotationOf(D, TypeAnnotations);
  else
    annotationOf(D, FunctionAnnotations);
}

const TypeEntry *DeclLookup::entryOf(const CXXRecordDecl &Class) {
  const auto [Slot, IsNew] = ClassEntries.try_emplace(Class.getCanonicalDecl());
  if (IsNew) {
    const TypeEntry *Entry = Entries.findType(nameOf(Class));
    Slot->second = Entry ? Entry : annotationOf(Class, TypeAnnotations);
  }
  return Slot->second;
}

static bool hasTemplateArgument(const FunctionDecl &Callee, StringRef Name) {
  const TemplateArgumentList *List = Callee.getTemplateSpecializationArgs();
  const auto *Wanted = dyn_cast_if_present<EnumConstantDecl>(
      DeclLookup::findDecl(Callee.getASTContext(), Name));
  return List && Wanted &&
         llvm::any_of(List->asArray(), [&](const TemplateArgument &Each) {
           return Each.getKind() == TemplateArgument::Integral &&
                  Callee.getASTContext().hasSameType(Each.getIntegralType(),
                                                     Wanted->getType()) &&
                  llvm::APSInt::isSameValue(Each.getAsIntegral(),
                                            Wanted->getInitVal());
         });
}

static const FunctionEntry *
pickOverload(ArrayRef<const FunctionEntry *> Candidates,
             const FunctionDecl &Callee, Runnable Runs = Runnable::Anything) {
  const auto HasParameter = [&](const std::string &Type) {
    return Type.empty() ||
           llvm::any_of(Callee.parameters(), [&](const ParmVarDecl *Param) {
             const CXXRecordDecl *Class = classOf(Param->getType());
             return Class &&
                    llvm::is_contained(DeclLookup::lineageOf(*Class), Type);
           });
  };
  for (const FunctionEntry *Entry : Candidates) {
    if (Entry->Runs <= Runs && (!Entry->IsExternC || Callee.isExternC()) &&
        (Entry->Specialized.empty() ||
         hasTemplateArgument(Callee, Entry->Specialized)) &&
        (!Entry->Arity || Entry->Arity == Callee.getNumParams()) &&
        HasParameter(Entry->With) && HasParameter(Entry->AndWith))
      return Entry;
  }
  return nullptr;
}

const FunctionEntry *DeclLookup::entryOf(const FunctionDecl &Method,
                                         TypeRole Of) {
  return pickOverload(Entries.findMember(Of, unqualifiedNameOf(Method)),
                      Method);
}

const FunctionEntry *DeclLookup::entryOf(const CallSignature &Call) {
  const Decl *Owner = Call.FunctionObject;
  const auto [Slot, IsNew] = CallEntries.try_emplace(
      {Call.Callee, Owner ? Owner : Call.ObjectClass, Call.Runs});
  if (IsNew)
    Slot->second = findEntry(Call);
  return Slot->second;
}

const FunctionEntry *DeclLookup::findEntry(const CallSignature &Call) {
  const FunctionDecl &Callee = *Call.Callee;
  const auto Named = [&](StringRef Name) {
    return pickOverload(Entries.findFunction(Name), Callee, Call.Runs);
  };
  if (const VarDecl *Object = Call.FunctionObject) {
    if (const FunctionEntry *Entry = Named(nameOf(*Object)))
      return Entry;
    if (const FunctionEntry *Entry = annotationOf(*Object, FunctionAnnotations))
      return Entry;
  }

  // A member goes by the name of each class between the object and its own, so
  // that models need not know a library's private bases.
  SmallVector<const CXXRecordDecl *> Owners;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Callee)) {
    const CXXRecordDecl *Home = Method->getParent();
    Owners = classAndBases(Call.ObjectClass ? *Call.ObjectClass : *Home);
    llvm::erase_if(Owners, [&](const CXXRecordDecl *Class) {
      return !declaresSameEntity(Class, Home) &&
             !(Class->hasDefinition() && Class->isDerivedFrom(Home));
    });
  } else if (const FunctionEntry *Entry = Named(nameOf(Callee))) {
    return Entry;
  }
  for (const CXXRecordDecl *Class : Owners)
    if (const auto *Entry =
            Named(nameOf(*Class) + "::" + unqualifiedNameOf(Callee)))
      return Entry;
  if (const auto *Entry = annotationOf(Callee, FunctionAnnotations))
    return Entry;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Callee))
    for (const CXXMethodDecl *Overridden : Method->overridden_methods())
      if (const FunctionEntry *Entry =
              findEntry({.Callee = Overridden, .Runs = Call.Runs}))
        return Entry;
  for (const CXXRecordDecl *Class : Owners)
    if (const TypeEntry *Type = entryOf(*Class))
      return entryOf(Callee, Type->Role);
  return nullptr;
}

const NamedDecl *DeclLookup::findDecl(ASTContext &Context, StringRef Name) {
  const DeclContext *Scope = Context.getTranslationUnitDecl();
  const NamedDecl *Found = nullptr;
  for (const StringRef Part : llvm::split(Name, "::")) {
    if (!Scope)
      return nullptr;
    auto Matches = Scope->lookup(&Context.Idents.get(Part));
    if (Scope->isNamespace())
      for (const UsingDirectiveDecl *Using : Scope->using_directives())
        if (Matches.empty())
          Matches =
              Using->getNominatedNamespace()->lookup(&Context.Idents.get(Part));
    if (Matches.empty())
      return nullptr;
    Found = Matches.front()->getUnderlyingDecl();
    if (const auto *Template = dyn_cast<ClassTemplateDecl>(Found))
      Found = Template->getTemplatedDecl();
    Scope = dyn_cast<DeclContext>(Found);
  }
  return Found;
}

} // namespace awaitlint
