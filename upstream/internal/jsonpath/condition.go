package jsonpath

import (
	"bytes"
	"regexp"
	"strconv"
)

// Condition tests the values that are in scope.
type Condition func(*Document) bool

// Condition compiles what can stand in a filter's brackets.
func (s Scope) Condition(text string) (Condition, error) {
	p := parser{text: text, rest: text}
	condition := p.either(s)
	if p.rest != "" {
		p.fail("a condition looks like kind == 'photo' && size >= 10")
	}
	return condition, p.err
}

var (
	operatorPattern = regexp.MustCompile(`^(?:==|!=|<=|>=|=~|<|>)`)
	numberPattern   = regexp.MustCompile(`^-?\d+(?:\.\d+)?\b`)
	keywordPattern  = regexp.MustCompile(`^(?:true|false|null)\b`)
)

func (p *parser) either(s Scope) Condition {
	left := p.both(s)
	if p.err != nil || !p.take("||") {
		return left
	}
	right := p.either(s)
	return func(d *Document) bool { return left(d) || right(d) }
}

func (p *parser) both(s Scope) Condition {
	left := p.single(s)
	p.skipSpace()
	if p.err != nil || !p.take("&&") {
		return left
	}
	right := p.both(s)
	return func(d *Document) bool { return left(d) && right(d) }
}

func (p *parser) single(s Scope) Condition {
	p.skipSpace()
	switch {
	case p.take("!"):
		return not(p.single(s))
	case p.take("("):
		defer p.closeParenthesis()
		return p.either(s)
	case p.take("exists("):
		defer p.closeParenthesis()
		path, _ := p.path(s)
		return func(d *Document) bool { return path.First(d) != 0 }
	case p.take("empty("):
		defer p.closeParenthesis()
		path, _ := p.path(s)
		path.end.item()
		return func(d *Document) bool {
			v := path.First(d)
			return d.Kind(v) >= Array && d.nodes[v].next == v+1
		}
	default:
		return p.comparison(s)
	}
}

func (p *parser) closeParenthesis() {
	if !p.take(")") {
		p.fail("expected )")
	}
}

func not(c Condition) Condition { return func(d *Document) bool { return !c(d) } }

func (p *parser) comparison(s Scope) Condition {
	left, _ := p.path(s)
	p.skipSpace()
	operator := p.match(operatorPattern)
	p.skipSpace()
	switch operator {
	case "":
		return func(d *Document) bool {
			v := left.First(d)
			text := d.Text(v)
			return d.Kind(v) >= Array || len(text) > 0 && string(text) != "false"
		}
	case "==":
		return p.equality(s, left)
	case "!=":
		return not(p.equality(s, left))
	case "=~":
		return p.pattern(left)
	default:
		bound, err := strconv.ParseFloat(p.match(numberPattern), 64)
		if err != nil {
			p.fail("expected a number after " + operator)
		}
		below, equal, above := operator[0] == '<', len(operator) == 2, operator[0] == '>'
		return numeric(left, func(n float64) bool { return below && n < bound || equal && n == bound || above && n > bound })
	}
}

func (p *parser) equality(s Scope, left *Path) Condition {
	if number, err := strconv.ParseFloat(p.match(numberPattern), 64); err == nil {
		return numeric(left, func(n float64) bool { return n == number })
	}
	literal, isText := p.quoted()
	if !isText {
		literal = p.match(keywordPattern)
		if literal == "null" {
			return func(d *Document) bool { return d.Kind(left.First(d)) <= Null }
		}
	}
	if isText || literal != "" {
		return func(d *Document) bool {
			v := left.First(d)
			return d.Kind(v) == Scalar && string(d.Text(v)) == literal
		}
	}
	// A bare word here is far likelier to be text without its quotes than a path.
	if p.rest == "" || !bytes.ContainsAny([]byte{p.rest[0]}, "@$^") {
		p.fail("put text in quotes, or start a path with @, $ or ^")
	}
	right, _ := p.path(s)
	return func(d *Document) bool {
		x, y := left.First(d), right.First(d)
		return d.Kind(x) == Scalar && d.Kind(y) == Scalar && bytes.Equal(d.Text(x), d.Text(y))
	}
}

func (p *parser) pattern(left *Path) Condition {
	text, ok := p.quoted()
	pattern, err := regexp.Compile(text)
	if !ok {
		p.fail("expected a regular expression in quotes")
	} else if err != nil {
		p.fail(err.Error())
	}
	return func(d *Document) bool {
		v := left.First(d)
		return d.Kind(v) == Scalar && pattern.Match(d.Text(v))
	}
}

func numeric(path *Path, test func(float64) bool) Condition {
	return func(d *Document) bool {
		text := d.Text(path.First(d))
		if len(text) == 0 {
			return false
		}
		n, ok := readNumber(d.Number(text))
		return ok && test(n)
	}
}

// readNumber spares ParseFloat the short runs of digits that most codes are.
func readNumber(text []byte) (n float64, ok bool) {
	const exactDigits = 15
	var whole int64
	for _, c := range text {
		if c-'0' > 9 || len(text) > exactDigits {
			n, err := strconv.ParseFloat(string(text), 64)
			return n, err == nil
		}
		whole = whole*10 + int64(c-'0')
	}
	return float64(whole), true
}
