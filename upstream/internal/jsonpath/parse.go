package jsonpath

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Path compiles a path to values.
func (s Scope) Path(text string) (*Path, error) {
	p := parser{text: text, rest: strings.TrimSpace(text)}
	path, _ := p.path(s)
	return path, p.finish()
}

// List compiles a path to values, and has Document.CheckLists insist that [*]
// meets an array and .* an object.
func (s Scope) List(text string) (*Path, error) {
	p := parser{text: text, rest: strings.TrimSpace(text), strict: true}
	path, _ := p.path(s)
	return path, p.finish()
}

// Rows is like List, but implies a final [*], and returns the scope of one item.
func (s Scope) Rows(text string) (*Path, Scope, error) {
	p := parser{text: text, rest: strings.TrimSpace(text), strict: true}
	path, inner := p.path(s)
	if n := len(path.steps); p.rest == "" && (n == 0 || path.steps[n-1].kind != itemsStep) {
		inner = p.items(path, inner, Array, text)
	}
	return path, inner, p.finish()
}

type parser struct {
	text, rest string
	strict     bool
	err        error
}

var (
	namePattern   = regexp.MustCompile(`^[\pL\pN_][\pL\pM\pN_-]*`)
	indexPattern  = regexp.MustCompile(`^\d{1,6}`)
	quotedPattern = regexp.MustCompile(`^(?:'[^']*'|"[^"]*")`)
)

func (p *parser) fail(hint string) {
	if p.err != nil {
		return
	}
	where := "at its end"
	if p.rest != "" {
		where = fmt.Sprintf("at %q", p.rest)
	}
	p.err = fmt.Errorf("cannot read %q %s: %s", p.text, where, hint)
}

func (p *parser) finish() error {
	if p.rest != "" {
		p.fail("a path looks like address.city, rooms[*].name or ['odd name']")
	}
	return p.err
}

func (p *parser) take(token string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, token)
	return found
}

func (p *parser) match(pattern *regexp.Regexp) string {
	found := pattern.FindString(p.rest)
	p.rest = p.rest[len(found):]
	return found
}

func (p *parser) quoted() (string, bool) {
	found := p.match(quotedPattern)
	if found == "" {
		return "", false
	}
	return found[1 : len(found)-1], true
}

func (p *parser) skipSpace() { p.rest = strings.TrimLeft(p.rest, " \t\r\n") }

// path also returns the scope that holds at the path's end.
func (p *parser) path(scope Scope) (*Path, Scope) {
	begin := p.rest
	path, anchored := p.anchor(scope)
	if !anchored && !strings.HasPrefix(p.rest, "[") && !strings.HasPrefix(p.rest, "~") {
		scope = p.dotted(path, scope, "the reply")
	}
	for p.err == nil {
		label := begin[:len(begin)-len(p.rest)]
		switch {
		case p.take("."):
			scope = p.dotted(path, scope, label)
		case p.take("["):
			scope = p.bracketed(path, scope, label)
		case p.take("~"):
			path.steps = append(path.steps, step{kind: keyStep})
			if p.rest != "" && p.strict {
				p.fail("nothing can follow ~")
			}
			return path, scope
		default:
			return path, scope
		}
	}
	return path, scope
}

func (p *parser) anchor(scope Scope) (path *Path, anchored bool) {
	from, before := len(scope.shapes)-1, p.rest
	if p.take("$") {
		from = 0
	} else if !p.take("@") {
		for p.take("^") {
			from--
		}
	}
	if from < 0 {
		p.fail("^ means the item of an enclosing list, and here there is none")
		from = 0
	}
	return &Path{from: from, end: scope.shapes[from]}, p.rest != before
}

func (p *parser) dotted(path *Path, scope Scope, label string) Scope {
	if p.take("*") {
		return p.items(path, scope, Object, label)
	}
	name := p.match(namePattern)
	if name == "" {
		p.fail("expected a name or *; put a name with other signs in brackets, as in ['odd name']")
	}
	path.addMember(scope, name)
	return scope
}

func (p *parser) bracketed(path *Path, scope Scope, label string) Scope {
	if name, ok := p.quoted(); ok {
		path.addMember(scope, name)
	} else if index, err := strconv.Atoi(p.match(indexPattern)); err == nil {
		path.end.usedAsList = true
		path.steps, path.end = append(path.steps, step{kind: indexStep, index: index}), path.end.item()
	} else if p.take("*") {
		scope = p.items(path, scope, Array, label)
	} else if p.take("?") {
		scope = p.items(path, scope, Missing, label)
		strict := p.strict
		p.strict = false
		path.steps[len(path.steps)-1].filter = p.either(scope)
		p.strict = strict
	} else {
		p.fail("expected [*], [0], ['name'] or [?condition]")
	}
	if p.err == nil && !p.take("]") {
		p.fail("expected ]")
	}
	return scope
}

func (p *parser) items(path *Path, scope Scope, container Kind, label string) Scope {
	if n := len(path.steps); n > 0 && path.steps[n-1].kind == keyStep {
		p.fail("a key is not a list")
	}
	if container == Object {
		path.end.usedAsObject = true
	} else {
		path.end.usedAsList = true
	}
	if p.strict && container != Missing {
		path.end.mustBe, path.end.label = container, label
		if label == "" || label == "$" {
			path.end.label = "the reply"
		}
	}
	path.steps, path.end = append(path.steps, step{kind: itemsStep}), path.end.item()
	return scope.push(path.end)
}

func (p *Path) addMember(scope Scope, name string) {
	id := scope.schema.intern(name)
	p.steps, p.end = append(p.steps, step{kind: memberStep, name: id}), p.end.member(name, id)
}
