package check

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"seoaudit/page"
)

// The more a page has to say, the plainer its wording must be before it is taken for an error. These count its main content.
const (
	fewMainWords  = 30
	someMainWords = 60
)

// These are parts of several lists.
const (
	regrets = `sorry|o+ps|whoops|uh.oh|go back|(seem|look|are you|you are|you're) lost|nothing('s| is)? here|` +
		`leider|entschuldigung|hoppla|ups|désolée?s?|oups|lo sentimos|spiacenti|ci dispiace|desculpe|helaas|oeps|przepraszamy|` +
		`tyvärr|hoppsan|beklager|pahoittelut|valitettavasti|omlouváme|bohužel|извините|к сожалению|упс`
	wanted = `you('re| are| were|'ve| have)? (looking for|requested|asked for)|gesuchte|vous (re)?cherchez|buscas?|cercando`
)

// Each list goes through English, German, French, Spanish, Italian, Portuguese, Dutch, Polish, Swedish, Danish, Norwegian,
// Finnish, Czech and Russian. For a missing page, some more languages follow.
var (
	saysMissing = phrases(
		`not (be |been )?found|(can'?t|cannot|couldn't) be (found|located)|(does ?n[o']t|no longer|not) exists?`,
		`(can'?t|cannot|could ?n[o']t|unable to|able to|did ?n[o']t) (seem to )?(find|locate)|nothing (was )?found`,
		`no longer (available|online|active)|(n't|not) available( any ?more)?$|unavailable$|has (been (removed|deleted)|expired)$`,
		`nicht(s| mehr)? (gefunden|finden|vorhanden)|(existiert|gibt es)( leider)? nicht|nicht mehr verfügbar|nicht verfügbar$`,
		`introuvable|(non|pas|pas été|pas pu être) trouvée?|n'existe (pas|plus)|plus disponible|ne trouvons pas|impossible de trouver`,
		`no (se )?(ha |hemos |pudo |puede |podemos |pudimos |fue )?(podido )?(encontr*|encuentra)|no existe|ya no está disponible`,
		`non (è stat. )?trovat.|non esiste|non (è )?più disponibile|impossibile trovare`,
		`não (foi |pode ser |foi possível )?encontr*|não existe|não está mais disponível|já não está disponível`,
		`niet(s)? (worden )?(gevonden|vinden)|bestaat (helaas )?niet|niet (meer|langer) beschikbaar`,
		`nie (został.? )?(z|od)nalezion*|nie istnieje|nie jest już dostępn*|nie (można|udało się) znaleźć`,
		`hittades inte|inte hittas?|finns inte|inte längre tillgänglig*`,
		`ikke (fundet|findes?|funnet|finne)|(findes|finnes|eksisterer|fant) ikke|ikke (længere|lenger) tilg*`,
		`ei löy*|ei ole (enää )?olemassa|ei ole enää saatavilla`,
		`nenalezen*|nebyl.? nalezen*|neexistuje|již není (k dispozici|dostupn*)`,
		`не найден*|не существует|не удалось найти|больше не ?доступ*`,
		`не знайдено|bulunamadı|nu a fost găsită?|nem található|δεν? βρέθηκε`,
		`\pL*(見つかりません|不存在)*`)
	namesPage = phrases(`(web ?)?page|url|this location|(web)?seite|p[aá]gina|stron[aęy]|sidan?|siden?|sivu*|stránk*|страниц*`,
		`сторінк*|sayfa*|oldal|σελίδα|\pL*(ページ|页面)*`)
	// saysSoldOut is the part of saysMissing that a product's own page may say.
	saysSoldOut = phrases(`(n't|not) available$|unavailable$|nicht verfügbar$`)
	namesItem   = phrases(`produ[ck]t*|item|article|content|listing|post|job|offer|what you('re| are| were) looking for`,
		`artikel|inhalt|angebot|produit|contenu|annonce|offre|artículo|contenido|prodotto|articolo|produto|artigo|tuote*|tuott*|товар*`)
	saysFailure = phrases(
		`(application|server|database|fatal|critical) error|error establishing a database connection|bad gateway`,
		`something('s| has)? (went|gone) wrong|error (has )?occurred|(page|app|application) (failed to|could ?n[o']t) load`,
		`encountered an (unexpected )?error`,
		`fehler (ist )?aufgetreten|schief ?(gelaufen|gegangen)|serverfehler|erreur (est survenue|s'est produite|interne)`,
		`(producido|ocurrido|ocurrió) un error|algo (salió|ha salido|ha ido) mal|verificato un errore|andato storto`,
		`ocorreu um erro|algo (deu errado|correu mal)|fout opgetreden|iets (mis|fout) ?gegaan|ging iets (mis|fout)`,
		`wystąpił (\pL+ )?błąd|coś poszło nie tak|något gick (fel|snett)|fel (har )?(uppstod|uppstått|inträffa*)`,
		`no(get|e) gikk? galt|(opstod|oppstod?) en (fejl|feil)|jo(kin|tain) meni (pieleen|vikaan)|tapahtui virhe`,
		`došlo k chybě|něco se pokazilo|произошла ошибка|что-то пошло не так`)
	saysClosed = phrases(
		`(down for|under|undergoing) (\pL+ )?maintenance|(site|website|service) (is )?(temporarily|currently) (unavailable|offline)`,
		`(performing|doing|carrying out) (\pL+ )?maintenance|(account|site|website) (has been|is) suspended`,
		`(be|we're) (right )?back (soon|shortly)|be right back|unavailable for scheduled maintenance`,
		`wegen wartungsarbeiten|site (est )?en maintenance|sitio (está )?en mantenimiento|sito (è )?in manutenzione`,
		`site (está )?em manutenção|site (is )?in onderhoud|przerwa techniczna|сайт временно недоступен`)
	// hintsClosed is enough where every address has the same short page.
	hintsClosed = phrases(`maintenance|(back|coming|launching) (soon|shortly)|under construction|temporarily|offline`,
		`welcome to nginx|default page`,
		`wartung*|im aufbau|bald (wieder|zurück)|bientôt|en construction|mantenimiento|pronto|próximamente|en construcción`,
		`manutenzione|in costruzione|manutenção|em breve|onderhoud*|binnenkort|prace (techniczne|serwisowe|konserwacyjne)|wkrótce`,
		`underhåll*|vedligehold*|vedlikehold*|snart|huol[lt]*|údržb*|техническ* (работ*|обслуживан*)|скоро`)
	apologises = phrases(regrets, `try again`)
	// supposes marks a sentence that does not state a fact, as in "If you cannot find a page, call us".
	supposes = phrases(`if|when|whenever|why|unless|while (submitting|sending)|wenn|falls|si|lorsque|cuando|quando|als|jeśli|jeżeli`,
		`hvis|jos|pokud|если`)
	// instructs marks the heading of a guide.
	instructs = regexp.MustCompile(`^(fix(ing)?|troubleshoot(ing)?|(re)?solv(e|ing)|debugging|handling|avoiding|understanding|custom\pL*) `)
	// explains marks a page that is about an error.
	explains = phrases(`returns|returned (if|when|by|for)|throws|thrown|raises|raised|indicates|means|occurs|represents|how to|status code`,
		`bedeutet|signifie|significa|betekent|oznacza|betyder|betyr|tarkoittaa|znamená|означает`)
	// consoles marks how an error page goes on: it speaks of what the reader wanted, or offers something else.
	consoles = phrases(wanted,
		`(may|might) (also )?(like|be interested)|popular|instead|search`,
		`vielleicht|beliebte*|suche|peut-être|populaires?|recherche|quizás?|populares|forse|popolari|talvez|misschien|populaire`)
	// speaksToLost leaves out what a help page says too, such as "try again" and "search".
	speaksToLost = phrases(regrets, wanted, `home ?page|link|url|browse|startseite|accueil`)
	// pointsHere marks a statement about what the page was to show, as in "This tour is no longer available".
	pointsHere = phrases(`this|that|requested|diese[rs]?|cet?|cette|est[ae]|quest[ao]|deze|dit`)
	// fillsOut holds the small words that make a sentence of an error.
	fillsOut = phrases(`the|this|that|we|is|was|could|requested|die|diese|wurde|konnte|werden|la|le|cette|est|esta|questa|a|de|deze|az|η`)

	errorWord     = phrases(`error|fehler|erreur|errore|erro|fout|błąd|fel|fejl|feil|virhe|chyba|ошибка`)
	missingStatus = phrases(`404|410`)

	statementEnd = regexp.MustCompile(`[.!?:…]+(\s|$)|\s[-–—/]\s|[|·•»。]`)
	// A question, as in "Can't find a page?", is no statement.
	question = regexp.MustCompile(`[^.!?|]*\?`)
	price    = regexp.MustCompile(`[€$£] ?\d|\d ?(€|zł|kr|kč)`)
	// phpCrash is all that is left of a page whose script died at the start.
	phpCrash = regexp.MustCompile(`^\s*(fatal|parse) error: .* on line \d+$`)
)

// A wording is the title and the start of the main text of a page, cut into statements in lower case.
type wording struct {
	title []string
	// lines holds the statements of the first few blocks of the main text. Later ones may be a form's or a search box's.
	lines [][]string
	text  string
	words int
	// path is the page's address without its origin, in lower case.
	path string
}

const firstLines = 3

func wordingOf(address, title string, seen *page.Observation) wording {
	w := wording{text: plain(title + "\n" + seen.MainText), words: seen.MainWords}
	mayBeInText := func(list phraseList) bool { return list.mayBeIn(w.text) }
	if !slices.ContainsFunc([]phraseList{saysMissing, saysFailure, saysClosed, hintsClosed, errorWord, missingStatus}, mayBeInText) {
		return wording{lines: [][]string{nil}}
	}
	w.path, _ = url.PathUnescape(strings.ToLower(page.Path(address))) // a faulty one names nothing
	w.title = statements(plain(title))
	lines := strings.Split(plain(seen.MainText), "\n")
	for _, line := range lines[:min(len(lines), firstLines)] {
		w.lines = append(w.lines, statements(line))
	}
	return w
}

func plain(text string) string { return strings.ReplaceAll(strings.ToLower(text), "’", "'") }

func statements(text string) []string {
	var all []string
	for _, statement := range statementEnd.Split(question.ReplaceAllString(text, " "), -1) {
		statement = strings.TrimSpace(statement)
		if statement != "" {
			all = append(all, statement)
		}
	}
	return all
}

// states reports whether a statement of no more than so many words says something as a fact.
func states(statement string, says phraseList, words int) bool {
	return len(strings.Fields(statement)) <= words && says.in(statement) && !supposes.in(statement) && !instructs.MatchString(statement)
}

// isOnly reports whether a statement holds nothing but one phrase from each list.
func isOnly(statement string, lists ...phraseList) bool {
	for _, list := range lists {
		if !list.in(statement) {
			return false
		}
		statement = list.pattern().ReplaceAllString(statement, " ")
	}
	return strings.TrimSpace(statement) == ""
}

func (w wording) inHeadline(test func(statement string) bool) bool {
	return slices.ContainsFunc(w.title, test) || slices.ContainsFunc(w.lines[0], test)
}

func (w wording) inText(test func(statement string) bool) bool {
	return slices.ContainsFunc(slices.Concat(w.lines...), test)
}

// isError reports whether the page says that it is missing or has failed.
func (w wording) isError() bool {
	switch {
	case w.words >= page.MaxWords:
		return w.opensAsError()
	case w.isAboutHeadline():
		return false
	case explains.in(w.text):
		return phpCrash.MatchString(w.text) || w.inHeadline(isOnlyMissing) && apologises.in(w.text)
	}
	return w.saysMissing() || w.saysFailure() || w.isBareError()
}

// opensAsError is for a page that goes on to offer other things. An article may have the same heading, but not what follows it.
func (w wording) opensAsError() bool {
	const sentenceWords = 22
	opening := slices.DeleteFunc(slices.Concat(w.lines...), func(s string) bool { return isAlarm(s) || isOnly(s, missingStatus) })
	if len(opening) == 0 || !isOnlyMissing(opening[0]) || explains.in(w.text) {
		return false
	}
	goesOn := func(s string) bool {
		return states(s, saysMissing, sentenceWords) && namesPage.in(s) || states(s, consoles, sentenceWords)
	}
	return apologises.in(w.text) || slices.ContainsFunc(opening[1:], goesOn)
}

// isOnlyMissing reports whether a statement says that a page is missing, and names no subject of its own.
func isOnlyMissing(statement string) bool {
	return saysMissing.in(statement) && len(ownWords(statement)) == 0
}

// ownWords returns the words of a statement that no error page would have.
func ownWords(statement string) []string {
	stock := []phraseList{saysMissing, saysFailure, saysClosed, namesPage, namesItem, missingStatus, errorWord, apologises, fillsOut}
	for _, list := range stock {
		// A match takes the space after it, which the next one needs.
		for list.in(statement) {
			statement = list.pattern().ReplaceAllString(statement, " ")
		}
	}
	return wordsOf(statement)
}

// changesSubject reports whether a sentence follows the heading, and nothing speaks of a page or to a reader who missed one.
func (w wording) changesSubject() bool {
	const sentenceWords = 8
	rest := strings.Join(slices.Concat(w.lines[1:]...), " ")
	isSaid := func(list phraseList) bool { return list.in(w.text) }
	signs := []phraseList{namesPage, namesItem, missingStatus, errorWord, saysFailure, saysClosed, apologises, consoles}
	return len(wordsOf(rest)) >= sentenceWords && !saysMissing.in(rest) && !slices.ContainsFunc(signs, isSaid)
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// isAboutHeadline reports whether a heading that sounds like an error is the name of a product, a film or a help page:
// it or its text has words of its own, and the address is made from it or a price follows.
func (w wording) isAboutHeadline() bool {
	soundsLikeError := func(s string) bool { return saysMissing.in(s) || saysFailure.in(s) || saysClosed.in(s) }
	i := slices.IndexFunc(w.lines[0], soundsLikeError)
	if i < 0 || len(ownWords(w.lines[0][i])) == 0 && !w.changesSubject() {
		return false
	}
	heading, inPath := w.lines[0][i], wordsOf(w.path)
	isSlug := !slices.ContainsFunc(wordsOf(heading), func(word string) bool { return !slices.Contains(inPath, word) })
	return isSlug || price.MatchString(w.text) && !namesPage.in(heading) && !namesItem.in(heading)
}

func (w wording) saysMissing() bool {
	const headlineWords, sentenceWords = 8, 22
	plainHeadline := w.inHeadline(func(s string) bool {
		return states(s, saysMissing, headlineWords) && (namesPage.in(s) || missingStatus.in(s) || isOnly(s, saysMissing))
	})
	pageIsMissing := func(s string) bool { return states(s, saysMissing, sentenceWords) && namesPage.in(s) }
	switch {
	case plainHeadline:
		return w.words < someMainWords || apologises.in(w.text) || slices.ContainsFunc(slices.Concat(w.lines[1:]...), pageIsMissing)
	case w.words < fewMainWords:
		return w.inHeadline(func(s string) bool { return states(s, saysMissing, headlineWords) && !w.missesOtherThing(s) }) ||
			w.inText(func(s string) bool {
				return states(s, saysMissing, sentenceWords) && (namesPage.in(s) || namesItem.in(s) && !saysSoldOut.in(s))
			})
	}
	return w.words < someMainWords && w.inText(pageIsMissing)
}

// missesOtherThing reports whether a headline such as "Printer not found" has a subject of its own,
// and a text follows in which nothing suggests that the page itself is missing.
func (w wording) missesOtherThing(headline string) bool {
	const fewestWords, sentenceWords = 8, 22
	if len(ownWords(headline)) == 0 || namesPage.in(headline) || namesItem.in(headline) || pointsHere.in(headline) {
		return false
	}
	rest := slices.DeleteFunc(slices.Concat(w.lines...), func(s string) bool { return s == headline })
	saysSoAgain := slices.ContainsFunc(rest, func(s string) bool { return states(s, saysMissing, sentenceWords) })
	return len(wordsOf(strings.Join(rest, " "))) >= fewestWords && !saysSoAgain && !speaksToLost.in(w.text) && !missingStatus.in(w.text)
}

func (w wording) saysFailure() bool {
	const sentenceWords = 12
	fails := func(s string) bool { return states(s, saysFailure, sentenceWords) }
	// Further down a page of its own, it is a form's message.
	return w.words < someMainWords && (w.inHeadline(fails) || w.inHeadline(isAlarm) && w.inText(fails))
}

// isBareError is for a headline such as "404" or "Error", which may also be the name of a product or a class.
func (w wording) isBareError() bool {
	if w.words >= fewMainWords {
		return false
	}
	if w.inHeadline(func(s string) bool { return isOnly(s, errorWord, missingStatus) }) {
		return true
	}
	isBare := w.inHeadline(func(s string) bool { return isOnly(s, errorWord) || isOnly(s, missingStatus) })
	saysNoMore := w.words == 1 && w.inText(func(s string) bool { return isOnly(s, missingStatus) })
	return isBare && (saysNoMore || apologises.in(w.text))
}

func isAlarm(statement string) bool {
	return isOnly(statement, errorWord) || isOnly(statement, apologises)
}

// isClosed reports whether the page says that the site is down for work.
func (w wording) isClosed() bool {
	const headlineWords = 9
	isDown := func(s string) bool { return states(s, saysClosed, headlineWords) }
	return w.words < someMainWords && w.inHeadline(isDown) && !w.isAboutHeadline()
}
