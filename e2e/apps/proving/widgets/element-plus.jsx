import { ElCheckbox, ElSelectV2, ElSwitch } from 'element-plus';
import 'element-plus/dist/index.css';
import { createApp, h, reactive } from 'vue';

const options = Array.from({ length: 300 }, (_, index) => ({ label: `Seat ${index}`, value: index }));

export function mount(root) {
  const held = (window.held = reactive({ Seat: undefined, Seats: [1], Meal: false, Aisle: false }));
  const bound = (widget, name, props) =>
    h(widget, {
      ...props,
      ariaLabel: name,
      modelValue: held[name],
      'onUpdate:modelValue': (value) => (held[name] = value),
    });
  const render = () => [
    bound(ElSelectV2, 'Seat', { options }),
    bound(ElSelectV2, 'Seats', { options, multiple: true, filterable: true }),
    bound(ElCheckbox, 'Meal', { label: 'Meal' }),
    bound(ElSwitch, 'Aisle'),
  ];
  createApp({ render }).mount(root);
}
