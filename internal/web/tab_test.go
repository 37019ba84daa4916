//go:build browser

package web

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/chromedp/chromedp"
)

// tab is a page in a Chromium of its own. An exception, or anything that the
// content security policy blocks, fails the test.
type tab struct {
	*site
	ctx context.Context
}

func (s *site) openTab() *tab {
	s.t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.DisableGPU, chromedp.WindowSize(1280, 1600),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), // whatever a page names, only loopback is reached
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	if path, err := exec.LookPath("chromium"); err == nil { // else chromedp looks for the other names
		options = append(options, chromedp.ExecPath(path))
	}
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	ctx, closeBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	messages, watched := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(watched)
		for message, err := range messages {
			if err != nil {
				return
			}
			if message.IsException() || message.Source == "security" {
				s.t.Errorf("console: %s", message)
			}
		}
	}()
	s.t.Cleanup(func() {
		closeTab()
		closeBrowser()
		cancel()
		<-watched
	})
	b := &tab{s, ctx}
	b.do(chromedp.Navigate(s.url))
	return b
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	b.check(chromedp.Do(b.ctx, steps...))
}

// until waits for an expression to be true. Unlike chromedp.Poll, it survives a navigation.
func (b *tab) until(expression string) {
	b.t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if holds, _ := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("Boolean("+expression+")")); holds {
			return
		}
	}
	page, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("document.body.innerText"))
	b.t.Fatalf("never true: %s\nThe page (%v):\n%s", expression, err, page)
}

func (b *tab) sees(selector string, texts ...string) {
	b.t.Helper()
	var conditions []string
	for _, text := range texts {
		conditions = append(conditions, fmt.Sprintf("document.querySelector(%q).innerText.replace(/\\s+/g, ' ').includes(%q)", selector, text))
	}
	b.until(strings.Join(conditions, " && "))
}

// press uses the keyboard on the first button or link with this text or label, once it can be used.
func (b *tab) press(within, name string) {
	b.t.Helper()
	b.until(fmt.Sprintf(`[...document.querySelectorAll(%q)].some((button) =>
		[button.innerText, button.ariaLabel].includes(%q) && !button.ariaDisabled && (button.focus(), document.activeElement === button))`, within+" :is(button, a, summary)", name))
	b.do(chromedp.KeyEvent("\r"))
}

// confirm answers yes to the question, once it says all the texts.
func (b *tab) confirm(yes string, texts ...string) {
	b.t.Helper()
	b.until(`document.querySelector("#question").open`)
	b.sees("#question", append(texts, yes)...)
	b.press("#question", yes)
}

func (b *tab) lacks(selector, text string) {
	b.t.Helper()
	b.until(fmt.Sprintf("!document.querySelector(%q).innerText.includes(%q)", selector, text))
}

func (b *tab) keepsFocus() {
	b.t.Helper()
	b.until(`document.activeElement !== document.body && document.activeElement.checkVisibility()`)
}

// fits fails if anything is cut off on a phone. With SCREENSHOTS set to a directory, it also leaves pictures there.
func (b *tab) fits(name string) {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(360, 740))
	b.until(`[document.documentElement, ...document.querySelectorAll(".scroll, dialog")].every((box) => box.scrollWidth <= box.clientWidth + 1)`)
	b.photograph(name + "-phone")
	b.do(chromedp.EmulateViewport(1200, 1000))
	b.photograph(name)
}

func (b *tab) photograph(name string) {
	if directory := os.Getenv("SCREENSHOTS"); directory != "" {
		picture, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
		b.check(err)
		b.check(os.WriteFile(filepath.Join(directory, name+".png"), picture, 0o600))
	}
}

// run evaluates a script once.
func (b *tab) run(script string) {
	b.t.Helper()
	_, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("{"+script+"}; true"))
	b.check(err)
}

func (b *tab) typeInto(selector, text string) {
	b.t.Helper()
	b.do(chromedp.SendKeys(chromedp.CSS(selector), text))
}
