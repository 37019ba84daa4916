package request

import "slices"

// tokensMasked is enough for a request under way to have been sent with one of them.
const tokensMasked = 4

// laterSecrets are those that came after a Redactor was made. They never change.
type laterSecrets struct{ credentials, tokens []*Redactor }

// AddCredentials masks another key and secret too. Calls of it and of AddToken must not overlap.
func (r *Redactor) AddCredentials(key, secret string) {
	later := r.laterSecrets()
	later.credentials = append(slices.Clip(later.credentials), (&Signer{auth: &Auth{}, key: key, secret: secret}).Redactor())
	r.later.Store(&later)
}

// AddToken masks an access token too, in place of the oldest.
func (r *Redactor) AddToken(token string) {
	masking := &Redactor{spellings: howeverEscaped([]string{token})}
	if len(token) >= minSecretInData {
		masking.inData = dataForms(token)
	}
	later := r.laterSecrets()
	later.tokens = append([]*Redactor{masking}, later.tokens[:min(len(later.tokens), tokensMasked-1)]...)
	r.later.Store(&later)
}

func (r *Redactor) laterSecrets() laterSecrets {
	if later := r.later.Load(); later != nil {
		return *later
	}
	return laterSecrets{}
}

// added has the tokens first, since masking a key within one would leave the rest of it unrecognised.
func (r *Redactor) added() []*Redactor {
	later := r.laterSecrets()
	return slices.Concat(later.tokens, later.credentials)
}
