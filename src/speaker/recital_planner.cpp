#include "body/rig/avatar.hpp"
#include "core/random.hpp"
#include "speaker/talk.hpp"

// Recorded motion runs on for as long as it suits the voice. At each accent it is stretched to bring a stroke
// there, or gives way to another that begins alike, or lets the accent pass: whichever costs least.

namespace gestura::impl::inline speaker {
namespace {

constexpr float kBarred = 100;    // A cost.
constexpr float kUnrepeated = 8;  // Seconds within which nothing is played again.
constexpr float kRunOut = 0.7F;   // Seconds of a stretch that are kept for fading out.
constexpr float kRetimingFade = 0.2F;
constexpr float kSignatureTime = Phrasebook::kStep / Phrasebook::kFps;

float ratioOf(float now, float recorded) { return std::min((now + 0.02F) / (recorded + 0.02F), 2.0F); }

Recital::Fitting fittingOf(const Delivery& delivery, const Physique& physique) {
  const Speaker& now = delivery.speaker;
  const Speaker& was = now.phrases->dials;
  const Build build(physique);
  static const Build kStandard(*standardPhysique());
  const Side lead = delivery.isFree[delivery.dominant] || !delivery.isFree[opposite(delivery.dominant)]
                        ? delivery.dominant
                        : opposite(delivery.dominant);
  Recital::Fitting fitting{.isMirrored = (lead == kLeft) != (was.handedness < 0),
                           .isFree = delivery.isFree,
                           .shift = {0.2F * (now.width - was.width), 0.2F * (now.height - was.height),
                                     build.girth - kStandard.girth},
                           .twist = 40 * kDegree * std::clamp(now.palm - was.palm, -1.0F, 1.0F),
                           .opening = 0.5F * std::clamp(now.openness - was.openness, -1.0F, 0.8F),
                           .lowest = delivery.isSeated ? -0.55F : -9,
                           .midline = build.midline - kStandard.midline,
                           .head = std::min(ratioOf(now.head, was.head), 1.3F),
                           .sway = std::min(ratioOf(now.sway, was.sway), 1.3F),
                           .oneLeg = ratioOf(now.oneLeg, was.oneLeg),
                           .turn = delivery.isInScene ? 0.3F : 1};
  if (delivery.view) {
    fitting.lowest = std::max(fitting.lowest, 0.05F - delivery.view->below / Physique::kStandardArmLength);
    fitting.widest = delivery.view->width / 2 / Physique::kStandardArmLength + build.midline - 0.2F;
  }
  return fitting;
}

class RecitalPlanner final : public PartPlanner {
 public:
  RecitalPlanner(const Delivery& delivery, const Physique& physique)
      : book_(*delivery.speaker.phrases),
        recital_{delivery.speaker.phrases, fittingOf(delivery, physique), {{.start = -9, .fade = 1}}},
        seed_(delivery.seed),
        tempo_(std::clamp(delivery.speaker.tempo / book_.dials.tempo, 0.6F, 1.5F)),
        size_(std::min(ratioOf(delivery.speaker.size, book_.dials.size), 1.6F)),
        share_(ratioOf(delivery.speaker.gestures, book_.dials.gestures)),
        beats_(ratioOf(delivery.speaker.beats, book_.dials.beats)),
        played_(book_.signatures.size(), -1e4F),
        horizon_(std::clamp(book_.duration(), 2 * kUnrepeated, 180.0F)) {
    for (const auto& [recital, origin] : delivery.recited) {
      if (recital->book != recital_.book) continue;
      const std::vector<Recital::Piece>& pieces = recital->pieces;
      for (std::size_t i = 0; i + 1 < pieces.size(); ++i) {
        Recital::Piece piece = pieces[i];
        piece.start += static_cast<float>(origin);
        const float end = pieces[i + 1].start + static_cast<float>(origin);
        notePlayed(piece, std::min(end, 0.0F));
        // It is still under way as this speech fades in.
        if (piece.isRecorded && piece.start < -0.3F && end > -1.2F)
          left_ = piece.positionAt(std::min(end, -0.3F));
      }
    }
  }

  void begin(const Phrase& phrase, float /*turnEnd*/) override {
    random_ = Random(scramble(seed_ + 1) + phrase.key);
    isHeard_ = phrase.isHeard;
    const float time = freeFrom(phrase.start - 0.55F);
    if (phrase.opensSentence) isResting_ = random_.between(0, 1) >= share_;
    if (isResting_) return leave(time, 1.1F);
    if (!playing().isRecorded) return takeUp(time, true);
    // It lingers through a pause.
    if (const float quiet = freeFrom(lastEnd_ + 0.1F); time > quiet + 0.3F) {
      keepGoing(quiet);
      retime(freeFrom(quiet), 0.55F * tempo_);
      keepGoing(time);
      retime(freeFrom(time), tempo_);
    }
    keepGoing(time);
  }

  void mark(const Accent& accent) override {
    if (isResting_) return;
    keepGoing(accent.time - 0.8F);
    Choice best = passing(accent);
    const float passed = best.cost;
    for (const Choice& other : {stretching(accent), jumping(accent)}) {
      if (other.cost < best.cost) best = other;
    }
    if (best.cost >= passed) return keepGoing(accent.time);
    add(best.piece);
    retime(accent.time, tempo_);
  }

  void end(const Phrase& phrase) override {
    lastEnd_ = phrase.end;
    keepGoing(phrase.end);
  }

  void fallSilent(float time) override { leave(freeFrom(time + 0.3F), 1.3F); }
  void keepBefore(float time) override { earliest_ = time; }
  void copyTo(Talk& talk) const override { talk.recital = Counted(recital_); }

 private:
  using Piece = Recital::Piece;

  struct Choice {
    float cost = kBarred;
    Piece piece;
  };

  const Piece& playing() const { return recital_.pieces.back(); }

  /// A piece is left to fade in before anything else is done.
  float freeFrom(float time) const {
    const bool isJoining = playing().fade > kRetimingFade;
    return std::max({time, earliest_, playing().start + (isJoining ? 0.85F * playing().fade : 0)});
  }

  std::size_t cellOf(float position) const {
    return std::min(static_cast<std::size_t>(std::max(position / kSignatureTime + 0.5F, 0.0F)),
                    played_.size() - 1);
  }

  void notePlayed(const Piece& piece, float until) {
    if (!piece.isRecorded) return;
    for (std::size_t cell = cellOf(piece.from); cell < cellOf(std::min(piece.positionAt(until), piece.last));
         ++cell)
      played_[cell] = until;
  }

  void add(const Piece& piece) {
    notePlayed(playing(), piece.start);
    if (piece.fade > kRetimingFade) runStart_ = piece.start;
    if (playing().start == piece.start && playing().fade == kRetimingFade && piece.fade == kRetimingFade)
      recital_.pieces.pop_back();
    recital_.pieces.push_back(piece);
  }

  Piece retimed(float time, float rate) const {
    Piece piece = playing();
    std::tie(piece.from, piece.start, piece.fade, piece.rate) =
        std::tuple(piece.positionAt(time), time, kRetimingFade, rate);
    return piece;
  }

  void retime(float time, float rate) {
    if (playing().isRecorded) add(retimed(time, rate));
  }

  void leave(float time, float fade) {
    if (playing().isRecorded) add({.start = time, .fade = fade});
  }

  /// The cost of playing what lies about `position` again at `time`.
  float wear(float position, float time) const {
    const float age = time - std::max(played_[cellOf(position + 0.3F)], played_[cellOf(position + 1)]);
    return age < kUnrepeated ? kBarred : 0.9F * std::max(0.0F, 1 - age / horizon_);
  }

  /// Whether it lies in what is playing, which has not been noted yet.
  bool isUnderWay(float position, float time) const {
    return playing().isRecorded && position > playing().from - 1.2F &&
           position < playing().positionAt(time) + 0.3F;
  }

  /// From the pose at `time`, as far as that is known.
  float gapTo(float position, float time) const {
    const Phrasebook::Signature& to = book_.signatures[cellOf(position)];
    // From made-up motion, low hands and a head that faces the addressee are nearest.
    if (!playing().isRecorded && !(left_ && time < 0.3F)) {
      const auto frame = cellOf(position) * Phrasebook::kStep;
      return 0.45F + 0.15F * std::abs(book_.trunk.frames[frame].head.y) +
             0.1F * (book_.arms[kLeft].frames[frame].wrist.y + book_.arms[kRight].frames[frame].wrist.y);
    }
    const Phrasebook::Signature& from = book_.signatures[cellOf(
        playing().isRecorded ? std::min(playing().positionAt(time), playing().last) : *left_)];
    float sum = 0;
    for (std::size_t i = 0; i < from.size(); ++i) sum += (from[i] - to[i]) * (from[i] - to[i]);
    return std::sqrt(sum);
  }

  float fadeFor(float gap) const { return std::min(0.4F + 0.9F * gap, 1.4F) / std::sqrt(tempo_); }

  /// Goes to the best place there is, with no stroke in mind, or else to made-up motion.
  void takeUp(float time, bool beginsPhrase) {
    Choice best;
    const float luck = playing().isRecorded || left_ ? 0.15F : 0.5F;
    const auto consider = [&](float from, float bonus) {
      const float middle = from + 0.4F * tempo_;
      float cost = wear(from, time) + random_.between(0, luck) - bonus;
      if (cost >= best.cost || isUnderWay(middle, time)) return;
      const float gap = gapTo(middle, time + 0.4F);
      cost += 2 * gap + wear(from + 1.2F, time);
      if (cost >= best.cost) return;
      const Vec2 ends = book_.stretchAt(middle);
      if (from < ends.x || from + fadeFor(gap) * tempo_ + kRunOut + 0.2F > ends.y) return;
      cost += 0.3F * saturate((from + 4 - ends.y) / 2);
      if (cost < best.cost) best = {cost, {time, fadeFor(gap), true, from, tempo_, ends.y}};
    };
    for (const float start : book_.phrases) consider(start - 0.2F, beginsPhrase ? 0.25F : 0);
    // A long take is only sampled.
    const std::size_t step = 1 + played_.size() / 500;
    for (std::size_t cell = random_.below(step); cell < played_.size(); cell += step)
      consider(static_cast<float>(cell) * kSignatureTime, 0);
    if (best.cost > kBarred / 2) return leave(time, 1.1F);
    best.piece.size = anySize();
    add(best.piece);
  }

  float anySize() { return size_ * random_.between(0.9F, 1.1F); }

  /// Finds other motion wherever what is playing would run out, or repeat itself, before `until`.
  void keepGoing(float until) {
    float time = freeFrom(-9);
    while (playing().isRecorded && time <= until) {
      const float position = playing().positionAt(time);
      if (position + kRunOut >= playing().last || wear(position, time) >= kBarred) takeUp(time, false);
      time = freeFrom(time + 0.1F);
    }
  }

  /// Of staying with what is playing.
  float staleness(float time) const {
    return std::min(wear(playing().positionAt(time), time), 1.0F) +
           0.03F * std::max(0.0F, time - runStart_ - 4);
  }

  static float mismatch(const Phrasebook::Stroke& stroke, const Accent& accent) {
    return 0.35F * std::abs(stroke.strength - accent.strength);
  }

  Choice passing(const Accent& accent) const {
    if (!playing().isRecorded) return {2.5F};
    return {beats_ * (0.25F + (isHeard_ ? 0.9F : 0.5F) * accent.strength) + staleness(accent.time)};
  }

  Choice stretching(const Accent& accent) const {
    constexpr float kMost = 1.45F;
    const float start = freeFrom(accent.time - 1.2F);
    const float span = (accent.time - start) * tempo_;
    Choice best;
    if (!playing().isRecorded || accent.time < start + kRetimingFade) return best;
    const float from = playing().positionAt(start);
    for (auto stroke =
             std::ranges::lower_bound(book_.strokes, from + span / kMost, {}, &Phrasebook::Stroke::time);
         stroke != book_.strokes.end() &&
         stroke->time < std::min(from + span * kMost, playing().last - kRunOut + 0.2F);
         ++stroke) {
      const float rate = (stroke->time - from) / span;
      const float cost =
          2 * std::log(rate) * std::log(rate) + mismatch(*stroke, accent) + staleness(accent.time);
      if (cost < best.cost) best = {cost, retimed(start, rate * tempo_)};
    }
    return best;
  }

  Choice jumping(const Accent& accent) {
    constexpr float kLead = 0.45F;  // Before the accent, where the two are compared.
    const float free = freeFrom(-9);
    Choice best;
    if (accent.time < free + 0.5F) return best;
    const std::size_t step = 1 + book_.strokes.size() / 400;
    for (std::size_t i = random_.below(step); i < book_.strokes.size(); i += step) {
      const Phrasebook::Stroke& stroke = book_.strokes[i];
      const float middle = stroke.time - kLead * tempo_;
      float cost = 0.2F + mismatch(stroke, accent) + wear(middle, accent.time) + random_.between(0, 0.15F);
      if (cost >= best.cost || isUnderWay(middle, accent.time - kLead)) continue;
      const float gap = gapTo(middle, accent.time - kLead);
      cost += 2 * gap + wear(stroke.time + 0.8F, accent.time);
      if (cost >= best.cost) continue;
      const float start = accent.time - fadeFor(gap);
      const float from = stroke.time - fadeFor(gap) * tempo_;
      const Vec2 ends = book_.stretchAt(stroke.time);
      if (start >= free && from >= ends.x && stroke.time + kRunOut + 0.5F < ends.y)
        best = {cost, {start, fadeFor(gap), true, from, tempo_, ends.y}};
    }
    best.piece.size = anySize();
    return best;
  }

  const Phrasebook& book_;
  Recital recital_;
  std::uint64_t seed_;
  float tempo_;  ///< These four against the recording's.
  float size_;
  float share_;  ///< Of the sentences that use it.
  float beats_;
  std::vector<float> played_;  ///< When each signature's motion last was.
  float horizon_;              ///< Seconds after which it is as good as new.
  std::optional<float> left_;  ///< The position of the speech before, if this one follows on.
  Random random_{0};
  float earliest_ = -9;
  float lastEnd_ = -9;
  float runStart_ = 0;
  bool isHeard_ = false;
  bool isResting_ = false;
};

}  // namespace

[[gnu::noinline, gnu::used]] std::unique_ptr<PartPlanner> recitalPlanner(const Delivery& delivery,
                                                                         const Physique& physique) {
  return std::make_unique<RecitalPlanner>(delivery, physique);
}

}  // namespace gestura::impl::inline speaker
