package check

import (
	"strings"
	"testing"

	"seoaudit/page"
)

// worded takes a title and the lines of a main text, each after a semicolon.
func worded(text string) wording {
	title, main, _ := strings.Cut(text, ";")
	main = strings.ReplaceAll(main, ";", "\n")
	return wordingOf("https://shop.test/a", title, &page.Observation{MainText: main, MainWords: len(strings.Fields(main))})
}

func TestErrorWording(t *testing.T) {
	more := strings.Repeat(" word", someMainWords)
	for _, text := range []string{
		"Page not found - Shop;", "Shop;Oops!;We can’t find the page you’re looking for.", "Shop;This product is no longer available.",
		"Tour not found | Shop;Pick another.", "Shop;404", "404;Sorry, you seem lost.",
		"Fehler 404;Zur Startseite", "Error;Please try again.",
		"Shop;Page not found;The page has been removed.;" + more, "Shop;Oops! That page can’t be found.;Maybe try a search?",
		"Shop;Application error: a client-side exception has occurred (see the browser console for more information).",
		"Shop;Something went wrong", "Error;An unexpected error occurred.", "Shop;Es ist ein Fehler aufgetreten.",
		"Shop;Hoppla;Die gesuchte Seite konnte leider nicht gefunden werden.", "Shop;Désolé;Cette page n’existe pas ou plus.",
		"Shop;Página no encontrada", "Shop;Pagina non trovata", "Shop;Página não encontrada", "Shop;Deze pagina bestaat niet",
		"Shop;Nie znaleziono strony", "Shop;Sidan kunde inte hittas", "Shop;Siden blev ikke fundet", "Shop;Fant ikke siden",
		"Shop;Sivua ei löytynyt", "Shop;Stránka nenalezena", "Shop;Страница не найдена", "Shop;ページが見つかりませんでした",
		"Shop;Sayfa bulunamadı", "Shop;Pagina nu a fost găsită", "Shop;Az oldal nem található", "Shop;Η σελίδα δεν βρέθηκε",
		"Shop;Сторінку не знайдено", "Shop;Oups;Nous ne trouvons pas la page demandée.",
		"Shop;Nothing here;It looks like nothing was found at this location.", "Shop;The website encountered an unexpected error.",
		"Shop;Page not found;Sorry! This usually means that the link is out of date.",
		"Tour not found;Tour not found;Sorry, we have taken it off our list for the rest of this year.",
		"Tours;Tour not found;The tour you are looking for has been taken off our list.",
		"Tours;Tour not found;Check the link, or start again from our home page.",
		"Tours;Tour not found;A tour with that number does not exist in our list.",
		"Tours;This tour is no longer available;Have a look at our other tours in Italy and Spain.",
		";Fatal error: Uncaught Error: Call to undefined function f() thrown in /www/index.php on line 3",
	} {
		if !worded(text).isError() {
			t.Errorf("not taken for an error: %.100s", text)
		}
	}
	for _, text := range []string{
		"Contact;Call us.", "Thank you;Your message is on its way.", "404 | Shop;404;A poster in two colours, 30 euros.",
		"Peugeot 404;A saloon.",
		"Error;Error;The base class of all errors.", "NotFoundError;NotFoundError;Thrown when a page is not found.", "Error;Error",
		"404 Not Found;404 Not Found;The API returns this for an unknown id.", "Page not found;Page not found;" + more,
		"Contact;Can't find the page you need? Call us.", "Help;If a page cannot be found, write to us.",
		"Contact;Contact;Oops! Something went wrong.", "Kettle;Kettle;This page is not available in French yet.",
		"Kettle;Kettle;This product is currently unavailable.", "Kessel;Kessel;Dieser Artikel ist derzeit nicht verfügbar.",
		"Shop;404 Not Found T-Shirt;Organic cotton.;€25", "Blog;Fixing 404 page not found in Hugo;Set baseURL with a final slash.",
		"Printer not found | Help;Printer not found;Check the cable, restart the printer and try again.",
		"Printer not found;If you see this error, search for devices again, then print a test page.",
		"Help;Printer not found;If the printer still cannot be found after a restart, use a cable instead.",
		"Hilfe;Drucker nicht gefunden;Prüfen Sie das Kabel und starten Sie den Drucker neu.",
	} {
		if worded(text).isError() {
			t.Errorf("taken for an error: %.100s", text)
		}
	}
}

func BenchmarkSoundWording(b *testing.B) {
	for b.Loop() {
		worded("Copper kettle | Shop;Copper kettle;Beaten from one sheet and lined with tin, so that it heats quickly.").isError()
	}
}
