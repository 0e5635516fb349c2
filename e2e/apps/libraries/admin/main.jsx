import fakeRest from 'ra-data-fakerest';
import { useState } from 'react';
import {
  Admin,
  Datagrid,
  Edit,
  EditButton,
  List,
  Resource,
  SimpleForm,
  TextField,
  TextInput,
} from 'react-admin';
import { createRoot } from 'react-dom/client';

const posts = Array.from({ length: 40 }, (_, id) => ({ id, title: `Post ${id}` }));

function PostList() {
  const [perPage] = useState(25);
  return (
    <List perPage={perPage}>
      <Datagrid>
        <TextField source="id" />
        <TextField source="title" />
        <EditButton />
      </Datagrid>
    </List>
  );
}

function PostEdit() {
  return (
    <Edit>
      <SimpleForm>
        <TextInput id="title" source="title" />
      </SimpleForm>
    </Edit>
  );
}

createRoot(document.getElementById('root')).render(
  <Admin dataProvider={fakeRest({ posts })} disableTelemetry>
    <Resource name="posts" list={PostList} edit={PostEdit} />
  </Admin>,
);
