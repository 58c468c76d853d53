export function ReviewPage({ id }: { id: string }) {
  return <h1>{id}</h1>;
}
