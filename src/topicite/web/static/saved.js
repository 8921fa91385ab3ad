// What outlives a reload. IndexedDB, because a draft can be larger than localStorage allows.

const database = settled(
  Object.assign(indexedDB.open("topicite"), {
    onupgradeneeded: (event) => event.target.result.createObjectStore("saved"),
  }),
);

function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function store(mode) {
  return (await database).transaction("saved", mode).objectStore("saved");
}

export async function recall(key) {
  return settled((await store("readonly")).get(key));
}

export async function remember(key, value) {
  const saved = await store("readwrite");
  const written = settled(saved.put(value, key));
  saved.transaction.commit();
  return written;
}
