package pgtest

import (
	"bytes"
	"net"
	"net/url"
	"sync"
	"sync/atomic"
	"testing"
)

// Proxy stands between a client and a test's database, and makes the network between them fail.
type Proxy struct {
	url, database string
	listener      net.Listener
	relays        sync.WaitGroup

	loseEvery, commits, lost atomic.Int64

	mu      sync.Mutex
	changed *sync.Cond
	links   []*link
	frozen  bool
	closed  bool
}

// link is one client's connection.
type link struct {
	client, server net.Conn
	silent         bool // guarded by the proxy's mu
}

func (l *link) close() {
	l.client.Close()
	l.server.Close()
}

// NewProxy forwards to the database at databaseURL until the test ends.
func NewProxy(t testing.TB, databaseURL string) *Proxy {
	t.Helper()
	address, err := url.Parse(databaseURL)
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	p := &Proxy{database: address.Host, listener: listener}
	p.changed = sync.NewCond(&p.mu)
	address.Host = listener.Addr().String()
	p.url = address.String()
	p.relays.Go(p.accept)
	t.Cleanup(func() {
		p.Cut()
		listener.Close()
		p.relays.Wait()
	})
	return p
}

// URL reaches the database through the proxy.
func (p *Proxy) URL() string { return p.url }

// Cut closes every connection, open or yet to come. To the database, the client has been killed.
// The proxy keeps its port, so that the client cannot reach another test's server there.
func (p *Proxy) Cut() {
	p.change(func() {
		p.closed = true
		for _, l := range p.links {
			l.close()
		}
	})
}

// Freeze holds all traffic back until thaw is called. To the database, the client has been suspended.
func (p *Proxy) Freeze() (thaw func()) {
	p.change(func() { p.frozen = true })
	return func() { p.change(func() { p.frozen = false }) }
}

// Silence stops forwarding on the open connections for good, and tells neither side. New ones work.
func (p *Proxy) Silence() {
	p.change(func() {
		for _, l := range p.links {
			l.silent = true
		}
	})
}

// LoseCommits lets every nth commit reach the database, and closes its connection before the answer.
func (p *Proxy) LoseCommits(n int) { p.loseEvery.Store(int64(n)) }

// LostCommits counts the commits whose answer was lost.
func (p *Proxy) LostCommits() int { return int(p.lost.Load()) }

func (p *Proxy) change(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change()
	p.changed.Broadcast()
}

func (p *Proxy) accept() {
	for {
		client, err := p.listener.Accept()
		if err != nil {
			return
		}
		if l := p.connect(client); l != nil {
			p.relays.Go(func() { p.relay(l, l.client, l.server) })
			p.relays.Go(func() { p.relay(l, l.server, l.client) })
		} else {
			client.Close()
		}
	}
}

// connect returns nil if the proxy is cut or the database is away.
func (p *Proxy) connect(client net.Conn) *link {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return nil
	}
	server, err := net.Dial("tcp", p.database)
	if err != nil {
		return nil
	}
	l := &link{client: client, server: server}
	p.links = append(p.links, l)
	return l
}

func (p *Proxy) relay(l *link, from, to net.Conn) {
	defer l.close()
	for buffer := make([]byte, 32<<10); ; {
		n, err := from.Read(buffer)
		p.awaitPassage(l) // a hang-up is held back too
		if err != nil {
			return
		}
		lose := from == l.client && p.losesCommit(buffer[:n])
		if lose {
			// Otherwise the answer could pass before the connection closes.
			p.change(func() { l.silent = true })
		}
		if _, err := to.Write(buffer[:n]); err != nil || lose {
			return
		}
	}
}

func (p *Proxy) awaitPassage(l *link) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for (p.frozen || l.silent) && !p.closed {
		p.changed.Wait()
	}
}

func (p *Proxy) losesCommit(sent []byte) bool {
	every := p.loseEvery.Load()
	if every == 0 || !bytes.HasSuffix(sent, []byte("commit\x00")) || p.commits.Add(1)%every != 0 {
		return false
	}
	p.lost.Add(1)
	return true
}
