#include "speech/text/language.hpp"

#include <algorithm>
#include <map>

#include "core/text.hpp"
#include "speech/text/spelling.hpp"
#include "speech/text/words.hpp"

namespace gestura::impl::inline speech {
namespace {

struct Signs {
  std::string_view language;
  std::u32string_view letters;  ///< That English lacks.
  std::string_view endings;     ///< Of longer words.
  std::string_view words;       ///< Its commonest, and its short replies, without accents.
};

// An earlier one wins a tie.
constexpr auto kSigns = std::to_array<Signs>({
    {"en", U"", "ing ed ly ght",
     "the a an and or of to in on at is are was were be been it its this that these those i you he she we "
     "they me "
     "my your his her our their him us them not no yes do does did don't it's i'm that's can can't will "
     "would have has "
     "had with for from by as but so if what why how who where when there here hello hi thanks thank please "
     "sorry up "
     "out down off all just one two very into over come go get let's now sure okay oh well die son con hat "
     "war man "
     "den mine pour"},
    {"es", U"¿¡ñáíóú", "ado ada ando ito ita amos aba",
     "el la los las un una unos unas y o de del al en a es son esta estan estoy era fue ser hay que no si se "
     "su sus mi me "
     "te tu yo nos le les lo con por para pero como muy mas este esto eso ese ella ellos usted nosotros hola "
     "gracias "
     "adios buenos buenas dias claro nunca nada todo bien aqui alli hoy ayer manana quiero puedo tengo tiene "
     "siento vale "
     "favor donde cuando porque ya dos tres hasta hacia sin ni jamas supuesto acuerdo perdon luego tan desde "
     "ven"},
    {"fr", U"çœèêàùâîôû", "ez ait aient eux eau eaux ettes elles",
     "le la les un une des du de et ou a au aux en est sont suis etait etre je tu il elle on nous vous ils "
     "elles me te se "
     "moi toi mon ma mes ton son sa ses votre ce cette ces ca c'est j'ai n'est d'accord qu'il s'il ne pas "
     "non oui si que qui "
     "avec pour par sur dans mais tres plus bonjour bonsoir salut merci revoir desole jamais rien tout bien "
     "ici voila "
     "demain hier aujourd'hui deux trois comme pourquoi y vers sans fait peux veux sais"},
    {"de", U"ßäöü", "ung lich isch keit chen",
     "der die das den dem des ein eine einen einem einer und oder ist sind war waren bin bist hat habe haben "
     "wird ich du er "
     "sie es wir ihr mich mir dich dir uns sich mein meine dein nicht kein keine nein ja zu zum zur von vom "
     "mit auf aus "
     "fur im in an am bei nach aber sehr auch so was wie wo warum hallo danke bitte guten tschuss "
     "entschuldigung nie "
     "niemals nichts alles hier heute morgen gestern zwei drei man kann will noch nur doch genau naturlich "
     "komm"},
    {"it", U"òìàè", "zione etto",
     "il lo la gli le un una e di del della che non si sono ho ha io tu lui lei noi mi ti ci per con ma come "
     "molto piu "
     "questo questa ciao grazie buongiorno nel alla anche da in a era no mai tutto bene"},
    {"pt", U"ãõçáê", "inho",
     "o a os as um uma e de do da dos das que nao sim se eu voce ele ela nos me por para com mas como muito "
     "mais este esta "
     "isso ola obrigado obrigada em no na ao foi era tem meu minha tudo bem"},
    {"nl", U"", "lijk",
     "de het een en van ik je jij hij zij wij we niet geen nee ja is zijn was dat dit die op te met voor "
     "naar maar heel ook "
     "wat hoe er aan in bedankt hallo heb heeft"},
});

using Scores = std::array<float, kSigns.size()>;

/// A word that several languages have is shared among them.
const std::map<std::string_view, Scores>& scoresByWord() {
  static const auto kByWord = [] {
    std::map<std::string_view, Scores> byWord;
    for (std::size_t i = 0; i < kSigns.size(); ++i) {
      for (const std::string_view word : split(kSigns[i].words)) byWord[word][i] = 1;
    }
    for (auto& [word, scores] : byWord) {
      const auto sharers = static_cast<float>(std::ranges::count(scores, 1));
      for (float& score : scores) score /= sharers;
    }
    return byWord;
  }();
  return kByWord;
}

}  // namespace

std::string_view builtinLanguage(std::string_view code) {
  for (const std::string_view language : kLanguages) {
    if (language == code) return language;
  }
  return "";
}

std::string_view languageOf(std::string_view text, std::string_view likely) {
  constexpr std::size_t kEnoughBytes = 4000;
  constexpr std::size_t kFewWords = 8;
  constexpr float kForLetter = 0.45F;  // Less than a word, for the sake of "café" and "Müller".
  constexpr float kForEnding = 0.15F;
  constexpr float kForLikely = 0.4F;
  text = text.substr(0, kEnoughBytes);
  Scores scores{};
  std::size_t kana = 0;
  std::size_t han = 0;
  for (std::size_t at = 0; at < text.size(); at += codePointAt(text, at).size) {
    const char32_t code = codePointAt(text, at).code;
    kana += code >= 0x3041 && code <= 0x30FA ? 1 : 0;
    han += code >= 0x3400 && code <= 0x9FFF ? 1 : 0;
    for (std::size_t i = 0; i < kSigns.size() && code >= 0x80; ++i)
      scores[i] += kSigns[i].letters.find(code) != std::u32string_view::npos ? kForLetter : 0;
  }
  const std::vector<Word> words = splitWords(text);
  if (3 * (kana + han) > 2 * words.size() || (kana > 1 && 3 * (kana + han) > words.size()))
    return kana > 0 || (likely == "ja" && han < kFewWords) ? "ja" : "zh";
  std::array<std::size_t, kSigns.size()> counts{};
  for (const Word& word : words) {
    const std::string key = wordKey(word.text);
    const bool isElided =
        key.size() > 3 && key[1] == '\'' && std::string_view("cdjlmnst").find(key[0]) != key.npos;
    for (std::size_t i = 0; i < kSigns.size() && key.size() > 5 && words.size() < 2 * kFewWords; ++i) {
      for (const std::string_view ending : split(kSigns[i].endings))
        scores[i] += key.ends_with(ending) ? kForEnding : 0;
    }
    const auto known = scoresByWord().find(isElided ? "c'est" : key);
    for (std::size_t i = 0; known != scoresByWord().end() && i < kSigns.size(); ++i) {
      scores[i] += known->second[i];
      counts[i] += known->second[i] > 0 && key.size() > 1 ? 1 : 0;
    }
  }
  if (std::ranges::max(scores) == 0) return words.size() < kFewWords ? likely : "";
  for (std::size_t i = 0; i < kSigns.size(); ++i) scores[i] += kSigns[i].language == likely ? kForLikely : 0;
  const auto best = static_cast<std::size_t>(std::ranges::max_element(scores) - scores.begin());
  // Any language has a few short words that happen to be another's.
  const std::size_t wordsForEach = kSigns[best].language == "en" ? 9 : 6;
  return words.size() < kFewWords || wordsForEach * counts[best] >= words.size() ? kSigns[best].language : "";
}

}  // namespace gestura::impl::inline speech
