// What is shown is kept in the address, so that a reload, a link and the Back button all work.

export const address = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

// addressWith drops the names whose values are empty.
export const addressWith = (changes) =>
  `#${new URLSearchParams(Object.entries({ ...address(), ...changes }).filter(([, value]) => value))}`;

export const setAddress = (changes) => history.replaceState(null, "", addressWith(changes));
