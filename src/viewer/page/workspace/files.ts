/** A file to upload, by its path within the folder that it came in. */
export interface Upload {
  file: File;
  path: string;
}

export function chosenFiles(files: FileList | null): Upload[] {
  return Array.from(files ?? [], (file) => ({ file, path: file.webkitRelativePath || file.name }));
}

/** Must be called while the drop event lasts. A folder gives all the files beneath it. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<Upload[]> {
  const entries = Array.from(items).flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return chosenFiles(files);
  const uploads: Upload[] = [];
  for (const entry of entries) {
    if (entry.name.startsWith(".")) continue;
    if (entry.isFile) {
      const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
      uploads.push({ file, path: entry.fullPath.slice(1) });
      continue;
    }
    // A reader gives a folder's entries a hundred at a time, and then none.
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const more = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    for (let found = await more(); found.length > 0; found = await more()) entries.push(...found);
  }
  return uploads;
}
