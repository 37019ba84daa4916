package localpg

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
)

// scramVerifier hashes a password as PostgreSQL stores it (RFC 5802), with one round in place of 4,096.
// More rounds add nothing to a long random password, and every new connection would pay for them.
func scramVerifier(password string) string {
	sign := func(key []byte, text string) []byte {
		mac := hmac.New(sha256.New, key)
		mac.Write([]byte(text))
		return mac.Sum(nil)
	}
	const firstBlock = "\x00\x00\x00\x01"
	salt := rand.Text()
	salted := sign([]byte(password), salt+firstBlock)
	storedKey := sha256.Sum256(sign(salted, "Client Key"))
	encode := base64.StdEncoding.EncodeToString
	return fmt.Sprintf("SCRAM-SHA-256$1:%s$%s:%s", encode([]byte(salt)), encode(storedKey[:]), encode(sign(salted, "Server Key")))
}
