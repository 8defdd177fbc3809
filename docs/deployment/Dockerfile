# From the top of the checkout: docker build --file docs/deployment/Dockerfile --tag arche-site .
FROM python:3.14-slim-bookworm AS build
# Such as "--extra encoder --extra cluster".
ARG EXTRAS=""
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/arche uv sync --frozen --no-dev --no-editable $EXTRAS

FROM python:3.14-slim-bookworm
COPY --from=build /opt/arche /opt/arche
RUN useradd --create-home --home-dir /data arche
ENV PATH=/opt/arche/bin:$PATH ARCHE_HOME=/data PYTHONUNBUFFERED=1
USER arche
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["arche-site"]
CMD ["serve", "--host", "0.0.0.0"]
