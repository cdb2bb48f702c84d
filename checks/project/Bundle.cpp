//===--- Bundle.cpp - A file's lowered functions, as bytes ----------------===//

#include "checks/project/Bundle.h"

#include "checks/graph/Members.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/LEB128.h"
#include <map>

namespace awaitlint {

// A small aggregate passes all its members. These list those of the others.
static auto membersOf(TaskTraits &V) {
  return std::tie(V.Start, V.Await, V.Drop, V.Unlisted, V.IsSharded, V.Entry);
}
static auto membersOf(Argument &V) {

  return std::tie(V.At, V.Loc, V.How, V.Type, V.Pointee, V.IsPointeeConst,
                  V.Task, V.IsRange, V.IsAwaitable, V.Role, V.Retains,
                  V.Executor);
}
static auto membersOf(CallSite &V) {
  return std::tie(V.Name, V.Body, V.Callee, V.Entry, V.Arguments, V.Task,
                  V.IsAwaitable, V.IsInert, V.KeepsArguments, V.MayThrow,
                  V.Holds, V.Deadline, V.CancelCode, V.ExpiryType,
                  V.ReportsStatus, V.StatusSink);
}
static auto membersOf(AwaitSite &V) {
  return std::tie(V.MaySuspend, V.IsYield, V.IsVoid, V.IsOptional, V.IsGroup,
                  V.RunsAwaiter, V.Task, V.Holds, V.Statuses);
}
static auto membersOf(Function &V) {
  return std::tie(V.Name, V.Loc, V.Instance, V.Params, V.Guards, V.Readied,
                  V.NonBlocking, V.Temporaries, V.ClosureParam, V.IsMain,
                  V.IsCoroutine, V.IsLambda, V.IsRoutine, V.Yields,
                  V.IsNoexcept, V.Task, V.Events, V.Blocks, V.Order, V.Calls,
                  V.Awaits, V.Types, V.Loops, V.Declarations);
}
static auto membersOf(Event &V) { return std::tie(V.Loc, V.What); }
static auto membersOf(Block &V) {
  return std::tie(V.Events, V.Successors, V.Unwind);
}
static auto membersOf(BundledFunction &V) {
  return std::tie(V.Symbol, V.Graph, V.IsRoot);
}
static auto membersOf(TypeEntry &V) { return std::tie(V.Role, V.Advices); }
static auto membersOf(FunctionEntry &V) {
  return std::tie(V.Role, V.Object, V.Grade, V.Buffer, V.Borrows, V.Flow,
                  V.Input, V.Takes, V.Gives, V.Family, V.Synchronous, V.Sleeps,
                  V.Resumable, V.Work, V.Handler, V.Start, V.Group, V.Guard,
                  V.Losers, V.Lent, V.LentLazy, V.Wraps, V.Results, V.Outcome,
                  V.Pairs, V.FailFast, V.Lends, V.Blocks, V.Locks, V.Readies,
                  V.IsInline, V.Dispatches, V.Advices);
}
template <typename T>
  requires std::is_aggregate_v<T>
static auto membersOf(T &V) {
  return tieMembers(V);
}

namespace {

/// Walks a value in one order for both directions. A string, a place or an
/// entry is spelled out once, and from then on goes by its number.
class Archive {
public:
  Archive(Bundle &Contents, llvm::raw_ostream &OS, PositionOf Position)
      : Contents(Contents), OS(&OS), Position(Position) {}
  Archive(Bundle &Contents, llvm::StringRef Bytes, PlaceTable &Places,
          LocationOf Location)
      : Contents(Contents), Input(Bytes, /*IsLittleEndian=*/true, 8),
        Places(&Places), Location(Location) {}

  llvm::Error run() {
    map(Contents.Functions);
    map(Contents.MaxSteps);
    return Cursor.takeError();
  }

private:
  template <typename T> T pass(T Value) {
    map(Value);
    return Value;
  }

  template <typename T>
    requires std::is_integral_v<T> || std::is_enum_v<T>
  void map(T &Value) {
    if (OS)
      llvm::encodeSLEB128(static_cast<int64_t>(Value), *OS);
    else
      Value = static_cast<T>(Input.getSLEB128(Cursor));
  }

  template <typename T>
    requires requires(T &Value) { membersOf(Value); }
  void map(T &Value) {
    std::apply([&](auto &...Member) { (map(Member), ...); }, membersOf(Value));
  }

  template <typename List>
    requires requires(List &Value) { Value.resize(0); }
  void map(List &Items) {
    Items.resize(pass(Items.size()));
    for (auto &&Item : Items)
      if constexpr (std::is_same_v<List, std::vector<bool>>)
        Item = pass<bool>(Item);
      else
        map(Item);
  }

  template <typename T> void map(std::optional<T> &Value) {
    if (pass(Value.has_value()))
      map(OS ? *Value : Value.emplace());
  }

  template <typename... Kinds> void map(std::variant<Kinds...> &Value) {
    const size_t Number = pass(Value.index());
    if (size_t Next = 0; !OS)
      ((Next++ == Number ? void(Value.template emplace<Kinds>()) : void()),
       ...);
    std::visit([&](auto &Held) { this->map(Held); }, Value);
  }

  /// Passes the number of \p Value in \p Seen, and runs \p Spell if it is new.
  template <typename T, typename Action>
  void intern(T &Value, std::pair<std::map<T, size_t>, std::vector<T>> &Seen,
              Action Spell) {
    auto &[Numbers, Values] = Seen;
    const auto Known = Numbers.find(Value);
    const size_t Number =
        pass(OS && Known != Numbers.end() ? Known->second : 0);
    if (Number != 0) {
      Value = Values[Number - 1];
      return;
    }
    Spell();
    Values.push_back(Value);
    Numbers[Value] = Values.size();
  }

  void map(std::string &Text) {
    intern(Text, Strings, [&] {
      const size_t Size = pass(Text.size());
      if (OS)
        *OS << Text;
      else
        Text = Input.getBytes(Cursor, Size);
    });
  }

  void map(clang::SourceLocation &Loc) {
    const FilePosition Where = pass(OS ? Position(Loc) : FilePosition());
    if (!OS)
      Loc = Location(Where);
  }

  void map(Place &At) {
    if (!pass(bool(At)))
      return;
    intern(At, Paths, [&] {
      const Place Parent = pass(OS ? At.parent() : Place());
      const PathStep Step = pass(OS ? At.step() : PathStep());
      const unsigned Number = pass(OS ? At.number() : 0);
      const std::string Name = pass(OS ? At.name().str() : "");
      if (!OS)
        At = Parent ? Parent.child(Step, Number, Name)
                    : Places->root(Step, Number, Name);
    });
  }

  template <typename Entry>
  void mapEntry(const Entry *&Pointer, std::deque<Entry> &Storage,
                std::pair<std::map<const Entry *, size_t>,
                          std::vector<const Entry *>> &Seen) {
    if (!pass(Pointer != nullptr))
      return;
    intern(Pointer, Seen, [&] {
      Entry Copy = pass(OS ? *Pointer : Entry());
      if (!OS)
        Pointer = &Storage.emplace_back(std::move(Copy));
    });
  }
  void map(const FunctionEntry *&Entry) {
    mapEntry(Entry, Contents.FunctionEntries, Calls);
  }
  void map(const TypeEntry *&Entry) {
    mapEntry(Entry, Contents.TypeEntries, Types);
  }

  template <typename T>
  using Table = std::pair<std::map<T, size_t>, std::vector<T>>;

  Bundle &Contents;
  /// Null when reading.
  llvm::raw_ostream *OS = nullptr;
  PositionOf Position;
  llvm::DataExtractor Input{llvm::StringRef(), /*IsLittleEndian=*/true, 8};
  llvm::DataExtractor::Cursor Cursor{0};
  PlaceTable *Places = nullptr;
  LocationOf Location;
  Table<std::string> Strings;
  Table<Place> Paths;
  Table<const FunctionEntry *> Calls;
  Table<const TypeEntry *> Types;
};

} // namespace

void writeBundle(llvm::raw_ostream &OS, Bundle &Contents, PositionOf Position) {
  llvm::cantFail(Archive(Contents, OS, Position).run());
}

llvm::Error readBundle(llvm::StringRef Bytes, Bundle &Contents,
                       PlaceTable &Places, LocationOf Location) {
  return Archive(Contents, Bytes, Places, Location).run();
}

void renumberCallees(Function &Graph,
                     llvm::function_ref<FunctionId(FunctionId)> Visit) {
  for (CallSite &Site : Graph.Calls)
    if (Site.Callee != NoFunction)
      Site.Callee = Visit(Site.Callee);
  for (Event &Each : Graph.Events)
    if (auto *Made = std::get_if<event::Closure>(&Each.What))
      Made->Body = Visit(Made->Body);
    else if (auto *Owned = std::get_if<event::Own>(&Each.What))
      Owned->Destructor = Visit(Owned->Destructor);
}

} // namespace awaitlint
