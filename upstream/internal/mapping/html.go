package mapping

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/microcosm-cc/bluemonday"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"hotelsync/internal/model/coltype"
	"hotelsync/upstream/internal/yamlnode"
)

// The elements that html: safe keeps, by what sets them apart in plain text.
var (
	paragraphElements = strings.Fields("p h1 h2 h3 h4 h5 h6 blockquote pre hr table")
	lineElements      = strings.Fields("div section article header footer address center ul ol li dl dt dd tr caption")
	cellElements      = strings.Fields("td th")
	inlineElements    = strings.Fields("br b strong i em u s small sub sup thead tbody tfoot")
)

// harmless has no images, as they would have a reader's browser call any host.
var harmless = func() *bluemonday.Policy {
	policy := bluemonday.NewPolicy()
	policy.AllowNoAttrs().OnElements(slices.Concat(paragraphElements, lineElements, cellElements, inlineElements)...)
	policy.AllowAttrs("colspan", "rowspan").Matching(bluemonday.Integer).OnElements(cellElements...)
	policy.AllowAttrs("href").OnElements("a")
	return policy.AllowURLSchemes("http", "https", "mailto", "tel").RequireNoFollowOnLinks(true)
}()

// htmlEdit returns nil if the key is absent.
func htmlEdit(n yamlnode.Node) edit {
	if !n.Present() {
		return nil
	}
	convert := safeHTML
	if n.Choice("safe", "text") == "text" {
		convert = plainText
	}
	return func(_ *mapper, text []byte) []byte {
		// NUL goes first: dropped later, it would turn "<\x00script>" into a tag.
		return convert(coltype.CleanText(text))
	}
}

// hasMarkup reports whether a browser could find a tag or comment in the text, or in it and what is joined to it.
func hasMarkup(text []byte) bool {
	for {
		_, rest, found := bytes.Cut(text, []byte("<"))
		if !found {
			return false
		}
		if len(rest) == 0 || opensTag(rest[0]) {
			return true
		}
		text = rest
	}
}

func opensTag(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || c == '/' || c == '!' || c == '?'
}

func safeHTML(text []byte) []byte {
	if !hasMarkup(text) {
		return text
	}
	safe := harmless.SanitizeBytes(balanced(text))
	// Attributes stand in double quotes, so an apostrophe needs no escape, and stays searchable.
	return bytes.TrimSpace(bytes.ReplaceAll(safe, []byte("&#39;"), []byte("'")))
}

// balanced closes open elements and drops stray end tags, which would reach into the page around the text.
func balanced(text []byte) []byte {
	nodes, err := html.ParseFragment(bytes.NewReader(text), &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div})
	if err != nil {
		return text // nested too deeply for the parser, but not for the sanitiser
	}
	var out bytes.Buffer
	for _, node := range nodes {
		if html.Render(&out, node) != nil {
			return text
		}
	}
	return out.Bytes()
}

// entity needs its semicolon, unlike in a browser, so that "?a=1&copy=2" in plain text stays whole.
var entity = regexp.MustCompile(`&#?\w+;`)

func plainText(text []byte) []byte {
	switch {
	case hasMarkup(text):
		return withoutTags(harmless.SanitizeBytes(text))
	case bytes.IndexByte(text, '&') >= 0:
		return entity.ReplaceAllFunc(text, func(found []byte) []byte { return []byte(html.UnescapeString(string(found))) })
	}
	return text
}

var (
	spaces      = regexp.MustCompile(`[ \t\f\r]+`)
	paddedBreak = regexp.MustCompile(` ?\n ?`)
	emptyLines  = regexp.MustCompile(`\n{3,}`)
)

// withoutTags keeps the text's own line breaks, as suppliers mix them with tags.
func withoutTags(sanitised []byte) []byte {
	var out []byte
	tokens := html.NewTokenizer(bytes.NewReader(sanitised))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind == html.TextToken {
			out = appendText(out, tokens.Text())
			continue
		}
		name, _ := tokens.TagName()
		out = appendBreak(out, string(name))
	}
	out = paddedBreak.ReplaceAll(spaces.ReplaceAll(out, []byte(" ")), []byte("\n"))
	return bytes.TrimSpace(emptyLines.ReplaceAll(out, []byte("\n\n")))
}

// appendText does not let the source's layout add to a break that a tag has made.
func appendText(out, text []byte) []byte {
	if bytes.HasSuffix(out, []byte("\n")) {
		text = bytes.TrimLeft(text, " \t\r\n")
	}
	return append(out, text...)
}

func appendBreak(out []byte, element string) []byte {
	switch {
	case element == "br":
		return append(out, '\n')
	case slices.Contains(paragraphElements, element):
		return append(out, "\n\n"...)
	case slices.Contains(lineElements, element) && !bytes.HasSuffix(out, []byte("\n")):
		return append(out, '\n')
	case slices.Contains(cellElements, element):
		return append(out, ' ')
	}
	return out
}
