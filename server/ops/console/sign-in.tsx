import { useSignal } from "@preact/signals";
import { Form, Labelled } from "./parts/controls.tsx";
import { signIn } from "./session.ts";

export function SignIn() {
  const refusal = useSignal("");
  return (
    <main class="sign-in">
      <Form
        class="card"
        submit={async ({ token = "", name = "" }) => {
          const result = await signIn(token, name.trim());
          refusal.value = result.ok ? "" : result.text;
        }}
      >
        <h1 class="brand">Menagerie console</h1>
        <Labelled label="Operator token" help="MENAGERIE_ADMIN_TOKEN, or else the data folder's admin-token file">
          {(id) => <input {...id} name="token" type="password" autocomplete="current-password" required autofocus />}
        </Labelled>
        <Labelled label="Your name" help="Optional. The audit log shows it beside your changes">
          {(id) => <input {...id} name="name" autocomplete="username" maxLength={32} />}
        </Labelled>
        <p class="fault" role="alert">
          {refusal}
        </p>
        <button type="submit" class="primary">
          Sign in
        </button>
      </Form>
    </main>
  );
}
