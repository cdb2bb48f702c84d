//===--- Bundle.cpp - The graphs of a file, as bytes ----------------------===//

#include "checks/project/Bundle.h"
#include "checks/graph/Members.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/SaveAndRestore.h"
#include <deque>

namespace awaitlint {

// A small aggregate passes all its members. These list those of the others.

static auto membersOf(Argument &V) {
  return std::tie(V.At, V.Loc, V.How, V.Type, V.Pointee, V.IsPointeeConst,
                  V.Task, V.IsRange, V.IsAwaitable, V.Role, V.Retains,
                  V.Executor, V.IsBorrowed, V.Keeps);
}

static auto membersOf(CallSite &V) {
  return std::tie(V.Name, V.Body, V.Callee, V.Entry, V.Arguments, V.Task,
                  V.IsAwaitable, V.IsInert, V.KeepsArguments, V.MayThrow,
                  V.Holds, V.Deadline, V.CancelCode, V.ExpiryType,
                  V.ReportsStatus, V.StatusSink, V.RequestsLock, V.HasOnePermit,
                  V.Closes, V.StartsThread, V.Offloads, V.Unknown);
}

static auto membersOf(TaskTraits &V) {
  return std::tie(V.Start, V.Await, V.Drop, V.Unlisted, V.IsSharded, V.IsSticky,
                  V.Swallows, V.Entry);
}

static auto membersOf(AwaitSite &V) {
  return std::tie(V.MaySuspend, V.IsYield, V.IsVoid, V.IsOptional, V.IsGroup,
                  V.IsExpiring, V.RunsAwaiter, V.Hops, V.Task, V.Holds,
                  V.Statuses);
}

static auto membersOf(Function &V) {
  return std::tie(V.Name, V.Loc, V.Instance, V.Params, V.Guards, V.Readied,
                  V.NonBlocking, V.Temporaries, V.ClosureParam, V.IsMain,
                  V.IsCoroutine, V.IsLambda, V.IsRoutine, V.Defers,
                  V.NeedsSuccess, V.IsConcurrent, V.IsInDependency, V.Yields,
                  V.IsNoexcept, V.Task, V.Events, V.Blocks, V.Order, V.Calls,
                  V.Awaits, V.Types, V.Loops, V.Declarations, V.Home, V.Class,
                  V.Access, V.ReturnsStatus, V.Closables, V.Rewrites);
}

static auto membersOf(TypeEntry &V) {
  return std::tie(V.Names, V.Role, V.Task, V.Retains, V.Keeps, V.IsKeyed,
                  V.Closer, V.Code, V.Throws, V.Advices);
}

static auto membersOf(FunctionEntry &V) {
  return std::tie(
      V.Names, V.Role, V.Of, V.With, V.AndWith, V.Arity, V.IsExternC, V.Runs,
      V.Specialized, V.Object, V.Blocks, V.Joins, V.Expires, V.Grade, V.Buffer,
      V.Borrows, V.Copies, V.Flow, V.Input, V.Takes, V.Gives, V.Family,
      V.Synchronous, V.Sleeps, V.Resumable, V.Locks, V.Readies, V.IsReady,
      V.Hops, V.Executor, V.Work, V.Handler, V.Consumes, V.Start, V.IsInert,
      V.Group, V.IsInline, V.Dispatches, V.Keeps, V.Guard, V.Losers, V.Lent,
      V.LentLazy, V.Wraps, V.Results, V.Outcome, V.Pairs, V.FailFast, V.Code,
      V.Throws, V.After, V.OnFailure, V.RunsAlways, V.Lends, V.IsConcurrent,
      V.Limit, V.Until, V.Rounds, V.Success, V.Restores, V.Checked, V.Advices,
      V.Host, V.IsShared, V.Lane, V.Fails, V.NeedsLastSender, V.Bypasses,
      V.AwaitsSuccess, V.Swallows, V.MustTake);
}

template <typename T> static auto membersOf(T &V) { return tieMembers(V); }

/// Walks a value in one order for both directions. A string, a place, a model
/// entry or a source entry is written once, and from then on goes by its
/// offset.
class Archive {
public:
  /// Writes if there are no \p Bytes.
  Archive(llvm::StringRef Bytes, PlaceTable *Places, SourceEntries *Sources)
      : IsWriting(Bytes.empty()), Input(Bytes, /*IsLittleEndian=*/true, 8),
        Places(Places), Sources(Sources) {}

  /// It starts with the offset of the bundle itself.
  std::string Output = std::string(sizeof(uint64_t), '\0');

  template <typename T> uint64_t write(T Value) {
    std::string Bytes;
    const llvm::SaveAndRestore Target(Record, &Bytes);
    map(Value);
    Output += Bytes;
    return Output.size() - Bytes.size();
  }

  template <typename T> T read(uint64_t Offset) {
    const llvm::SaveAndRestore From(Cursor, Offset);
    return pass(T());
  }

private:
  template <typename T> T pass(T Value) {
    map(Value);
    return Value;
  }

  template <typename T>
    requires std::is_integral_v<T> || std::is_enum_v<T>
  void map(T &Value) {
    if (!IsWriting) {
      Value = static_cast<T>(Input.getSLEB128(&Cursor));
      return;
    }
    std::array<uint8_t, 10> Bytes;
    Record->append(
        reinterpret_cast<const char *>(Bytes.data()),
        llvm::encodeSLEB128(static_cast<int64_t>(Value), Bytes.data()));
  }

  template <typename T>
    requires std::is_aggregate_v<T>
  void map(T &Value) {
    static_assert(std::tuple_size_v<decltype(membersOf(Value))> ==
                      countMembers<T>(),
                  "membersOf() must list every member");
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
      map(IsWriting ? *Value : Value.emplace());
  }

  template <typename... Kinds> void map(std::variant<Kinds...> &Value) {
    const size_t Number = pass(Value.index());
    if (size_t Next = 0; !IsWriting)
      ((Next++ == Number ? void(Value.template emplace<Kinds>()) : void()),
       ...);
    std::visit([&](auto &Held) { this->map(Held); }, Value);
  }

  template <typename T> void map(Stored<T> &Part) {
    Part.Offset = pass(Part.Value ? write(std::move(*Part.Value)) : 0);
  }

  template <typename Key, typename T> struct Table {
    llvm::DenseMap<Key, uint64_t> Offsets;
    llvm::DenseMap<uint64_t, T> Values;
  };

  /// Writes what \p Describe gives, the first time that \p Name comes.
  template <typename Key, typename T>
  void writeOnce(Table<Key, T> &Seen, Key Name, auto Describe) {
    uint64_t Offset = Seen.Offsets.lookup(Name);
    if (Offset == 0) {
      Offset = write(Describe());
      Seen.Offsets[Name] = Offset;
    }
    pass(Offset);
  }

  /// Gives what \p Make makes of the next description, once for each.
  template <typename Description, typename Key, typename T>
  T readOnce(Table<Key, T> &Seen, auto Make) {
    const auto Offset = pass<uint64_t>(0);
    if (const auto Known = Seen.Values.find(Offset); Known != Seen.Values.end())
      return Known->second;
    const T Made = Make(read<Description>(Offset));
    return Seen.Values[Offset] = Made;
  }

  void map(std::string &Text) {
    if (!IsWriting) {
      uint64_t Offset = pass<uint64_t>(0);
      Text = Input.getBytes(&Offset, pass<uint64_t>(0));
      return;
    }
    const auto [Slot, IsNew] = Strings.try_emplace(Text, Output.size());
    if (IsNew)
      Output += Text;
    pass(Slot->second);
    pass(Text.size());
  }

  void map(clang::SourceLocation &Loc) {
    if (!pass(Loc.isValid()))
      return;
    if (IsWriting) {
      const auto [Id, Offset] = Sources->Sources.getDecomposedLoc(Loc);
      // A pragma makes only the rest of its file a system header.
      writeOnce(Starts,
                std::pair(Id, unsigned(Loc.isFileID() &&
                                       Sources->Sources.isInSystemHeader(Loc))),
                [&] { return Sources->describe(Loc); });
      pass(Offset);
      return;
    }
    Loc = readOnce<SourceEntry>(
        Starts, [&](const SourceEntry &Entry) { return Sources->open(Entry); });
    // The file may have changed since it was parsed.
    if (const auto Offset = pass<unsigned>(0);
        Loc.isValid() && Offset <= Sources->Sources.getFileIDSize(
                                       Sources->Sources.getFileID(Loc)))
      Loc = Loc.getLocWithOffset(Offset);
  }

  struct LastStep {
    Place Parent;
    PathStep Step = {};
    unsigned Number = 0;
    std::string Name;
  };

  void map(Place &At) {
    if (!pass(bool(At)))
      return;
    if (IsWriting)
      return writeOnce(Paths, At, [&] {
        return LastStep{At.parent(), At.step(), At.number(), At.name().str()};
      });
    At = readOnce<LastStep>(Paths, [&](const LastStep &Last) {
      return Last.Parent ? Last.Parent.child(Last.Step, Last.Number, Last.Name)
                         : Places->root(Last.Step, Last.Number, Last.Name);
    });
  }

  template <typename Entry>
  struct EntryTable : Table<const Entry *, const Entry *> {
    std::deque<Entry> Storage;
  };

  template <typename Entry> void map(const Entry *&Pointer) {
    auto &Seen = std::get<EntryTable<Entry>>(Entries);
    if (!pass(Pointer != nullptr))
      return;
    if (IsWriting)
      return writeOnce(Seen, Pointer, [&] { return *Pointer; });
    Pointer = readOnce<Entry>(Seen, [&](Entry Read) {
      return &Seen.Storage.emplace_back(std::move(Read));
    });
  }

  const bool IsWriting;
  /// What is being written, and where reading goes on.
  std::string *Record = nullptr;
  uint64_t Cursor = 0;
  llvm::DataExtractor Input;
  PlaceTable *Places;
  SourceEntries *Sources;

  llvm::StringMap<uint64_t> Strings;
  Table<std::pair<clang::FileID, unsigned>, clang::SourceLocation> Starts;
  Table<Place, Place> Paths;
  std::tuple<EntryTable<FunctionEntry>, EntryTable<TypeEntry>> Entries;
};

std::string writeBundle(Bundle Contents, SourceEntries &Sources) {
  Archive Writer({}, nullptr, &Sources);
  const uint64_t Offset = Writer.write(std::move(Contents));
  llvm::support::endian::write64le(Writer.Output.data(), Offset);
  return std::move(Writer.Output);
}

Bundle readBundle(llvm::StringRef Bytes) {
  return Archive(Bytes, nullptr, nullptr)
      .read<Bundle>(llvm::support::endian::read64le(Bytes.data()));
}

BundleReader::BundleReader(llvm::StringRef Bytes, PlaceTable &Places,
                           SourceEntries &Sources)
    : Input(std::make_unique<Archive>(Bytes, &Places, &Sources)) {}

BundleReader::~BundleReader() = default;

template <typename T> T &BundleReader::load(Stored<T> &Part) {
  assert(Part.Offset != 0 && "the bundle has no such part");
  if (!Part.Value)
    Part.Value = Input->read<T>(Part.Offset);
  return *Part.Value;
}

template Function &BundleReader::load(Stored<Function> &);
template std::vector<BundledFunction> &
BundleReader::load(Stored<std::vector<BundledFunction>> &);
template std::vector<EnclosingFunction> &
BundleReader::load(Stored<std::vector<EnclosingFunction>> &);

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
