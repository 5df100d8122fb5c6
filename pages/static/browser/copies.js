// A visitor's leagues, in this tab's memory and, if they have agreed, in local storage.
// A copy is written only over one whose latest edit it has too. Otherwise the server is told, and decides.

const PREFIX = "touchline-league-";
const LAST = "touchline-last";

// A browser may refuse its storage altogether.
function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

const stored = key => attempt(() => JSON.parse(localStorage.getItem(PREFIX + key)), null);

function allStored() {
  const names = attempt(() => Object.keys(localStorage), []).filter(name => name.startsWith(PREFIX));
  const copies = names.map(name => name.slice(PREFIX.length)).map(key => [key, stored(key)]);
  return Object.fromEntries(copies.filter(([, copy]) => copy));
}

function report(tab) {
  const kept = allStored();
  const gone = [...tab.written].filter(key => !kept[key]);
  tab.written = new Set(Object.keys(kept));
  tab.send("report", {kept, gone, held: tab.held, full: [...tab.full], last: attempt(() => localStorage[LAST]) ?? ""});
}

function write(tab, {key, texts, replaces}) {
  const old = stored(key);
  const isForgotten = !old && tab.written.has(key);
  const isAhead = old && old.head !== texts.head && !replaces.includes(old.head);
  if (isForgotten || isAhead) return report(tab);
  const store = () => {
    if (old?.head !== texts.head) localStorage.setItem(PREFIX + key, JSON.stringify(texts));
    localStorage.setItem(LAST, key);
    tab.written.add(key);
    return true;
  };
  const fits = attempt(store, false);
  if (fits === tab.full.has(key)) {
    tab.full[fits ? "delete" : "add"](key);
    report(tab);
  }
}

function forget(tab, key, inTheTabToo) {
  attempt(() => localStorage.removeItem(PREFIX + key));
  attempt(() => localStorage[LAST] === key && localStorage.removeItem(LAST));
  tab.written.delete(key);
  if (inTheTabToo) delete tab.held[key];
}

export default function ({data, setTriggerValue}) {
  const tab = (window.touchlineCopies ??= {held: {}, written: new Set(), full: new Set(), obeyed: new Set()});
  tab.send = setTriggerValue;
  window.onstorage = event => (event.key === null || event.key.startsWith(PREFIX)) && report(tab);

  for (const [id, order] of Object.entries(data.orders)) {
    if (!tab.obeyed.has(id)) forget(tab, ...order);
    tab.obeyed.add(id);
  }
  const others = Object.keys({...tab.held, ...allStored()}).filter(key => key !== data.copy?.key);
  if (!data.hasReported && (data.isWaiting || others.length)) return report(tab);
  if (!data.copy) return;
  tab.held[data.copy.key] = data.copy.texts;
  if (data.copy.keep) write(tab, data.copy);
}
