FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN npm run build && npx tsx -e "import { prune } from './scripts/prune.ts'; prune('.')"

FROM node:22-bookworm-slim
RUN apt-get update \
  && apt-get install -y --no-install-recommends ca-certificates chromium git \
  && rm -rf /var/lib/apt/lists/*
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/resources resources

ENV SIGHTLINE_HOME=/data
VOLUME /data
WORKDIR /project
EXPOSE 8082
# Needs SIGHTLINE_TOKEN. Further flags, such as --allowed-hosts, follow the image's name.
ENTRYPOINT ["node", "/app/dist/node/sightline.js", "serve", "--host", "0.0.0.0"]
